// The keys that tap in a path. Each edits the text of its box.

const EDITS = new Map<string, (path: string, terrain: string) => string>([
  ["add", addTerrain],
  ["join", (path) => path.replace(/([^+,\s])\s*$/, "$1+")],
  ["level", addLevel],
  ["undo", (path) => path.replace(/(^|[+,])[^+,]*$/, "")],
]);

/** It starts a new hex, unless the path ends in `+` or a comma. */
function addTerrain(path: string, terrain: string): string {
  return /(^|[+,]\s*)$/.test(path) ? path + terrain : `${path}, ${terrain}`;
}

/** `slope` becomes `slope:1`, and that becomes `slope:2`. */
function addLevel(path: string): string {
  const ending = /([^+,:\s])(?::(\d+))?$/;
  return path.replace(ending, (_, letter, count = 0) => `${letter}:${Number(count) + 1}`);
}

export function editPath(path: string, edit: string, terrain: string): string {
  return EDITS.get(edit)?.(path, terrain) ?? path;
}
