// What is saved on the device, and the saving of it.

import type { SaveRequest, SaveState } from "../offline/messages";
import {
  fileAt,
  files,
  folderOf,
  indexOfFolderAt,
  pathOf,
  root,
  type SiteFile,
  site,
} from "./files";

const FETCHES_AT_ONCE = 4; // Leaves the connection some room for the page that is open.
const FINGERPRINT_LENGTH = 10; // As in `playaid.publish.site.offline`.
const SHARED_FOLDERS = ["", "assets"];

// In a private window, WebKit empties a store as soon as no script holds it.
let held: Promise<Cache>;

/** Opened for each use, since the player may clear it at any time. */
function store(): Promise<Cache> {
  held = caches.open(`playaid ${root}`);
  return held;
}

/** An empty file under this key says that the player has asked for the game's downloads. */
function keptMark(game: string): string {
  return `${root}${encodeURIComponent(game)}/?kept`;
}

export async function savedCopy(key: string): Promise<Response | undefined> {
  return (await store()).match(key, { ignoreVary: true });
}

export async function save(key: string, response: Response): Promise<void> {
  await (await store()).put(key, response);
}

async function savedKeys(): Promise<Set<string>> {
  const requests = await (await store()).keys();
  return new Set(requests.map(({ url }) => url));
}

/** A browser will not show a page from a response that was redirected, so that is undone. */
export async function fetchFile(file: SiteFile, url = file.url): Promise<Response> {
  const response = await fetch(url, { cache: "no-cache" });
  if (!response.redirected) return response;
  const isSameFile = (fileAt(response.url) ?? indexOfFolderAt(response.url)) === file;
  if (isSameFile || `${response.url}/` === root) return new Response(response.body, response);
  return Response.redirect(response.url); // Such as to a page for signing in, which is no chart.
}

/** The key is also the address asked for, so that no cache on the way can give an older file. */
async function fetchAndSave(file: SiteFile): Promise<boolean> {
  const response = await fetchFile(file, file.key);
  if (response.status === 404) return false; // Some hosts leave out kinds of file.
  if (!response.ok) throw new Error(`${file.url}: ${response.status}`);
  if (await isOutdated(file, response)) throw new Error(`${file.url} is not yet uploaded.`);
  await save(file.key, response);
  return true;
}

/**
 * A host that is half way through an upload may list a new file and still serve the saved one. A
 * fingerprint that is merely unknown proves nothing, since some hosts add to the pages they serve.
 */
async function isOutdated(file: SiteFile, response: Response): Promise<boolean> {
  const digest = await crypto.subtle.digest("SHA-256", await response.clone().arrayBuffer());
  const hex = [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0"));
  const key = `${file.url}?${hex.join("").slice(0, FINGERPRINT_LENGTH)}`;
  return key !== file.key && Boolean(await savedCopy(key));
}

async function saveAll(wanted: SiteFile[], onSaved = () => {}): Promise<void> {
  const waiting = [...wanted];
  async function work(): Promise<void> {
    for (let file = waiting.shift(); file; file = waiting.shift()) {
      if (await fetchAndSave(file)) onSaved();
    }
  }
  const ends = await Promise.allSettled(Array.from({ length: FETCHES_AT_ONCE }, work));
  for (const end of ends) {
    if (end.status === "rejected") throw end.reason;
  }
}

/** Save the new form of all that was saved before. If this fails, the old copy stays whole. */
export async function saveNewEdition(): Promise<void> {
  const saved = await savedKeys();
  const folders = new Set([...SHARED_FOLDERS, ...[...saved].map((key) => folderOf(pathOf(key)))]);
  const savedBefore = new Set([...saved].map(fileAt));
  function isWanted(file: SiteFile): boolean {
    if (file.downloadBytes === undefined) return site.whole || folders.has(file.folder);
    return savedBefore.has(file) || saved.has(keptMark(file.folder));
  }
  await saveAll([...files.values()].filter((file) => !saved.has(file.key) && isWanted(file)));
}

export async function dropOldEdition(): Promise<void> {
  const cache = await store();
  for (const key of await savedKeys()) {
    const file = fileAt(key);
    const isCurrent = file && (key === file.key || key === keptMark(file.folder));
    if (!isCurrent) await cache.delete(key);
  }
}

export async function saveGame(
  { action, game }: SaveRequest,
  tell: (state: SaveState) => void,
): Promise<void> {
  const all = [...files.values()];
  const isDownload = (file: SiteFile) => file.downloadBytes !== undefined;
  const pages = all.filter(
    (file) => !isDownload(file) && [game, ...SHARED_FOLDERS].includes(file.folder),
  );
  const downloads = all.filter((file) => isDownload(file) && file.folder === game);
  let downloadBytes = 0;
  for (const file of downloads) downloadBytes += file.downloadBytes ?? 0;
  const isKept = action === "keep" || (action === "open" && !!(await savedCopy(keptMark(game))));
  const wanted = isKept ? [...pages, ...downloads] : pages;

  const keys = await savedKeys();
  const missing = wanted.filter(({ key }) => !keys.has(key));
  let saved = wanted.length - missing.length;
  const report = (stage: SaveState["stage"]) =>
    tell({ stage, isKept, saved, wanted: wanted.length, downloadBytes });

  try {
    if (action === "keep") await save(keptMark(game), new Response());
    if (action === "release") await drop([keptMark(game), ...downloads.map(({ key }) => key)]);
    if (missing.length) report("saving");
    await saveAll(missing, () => {
      saved += 1;
      report("saving");
    });
    report(saved === wanted.length ? "saved" : "no-signal");
  } catch (error) {
    report((error as Error).name === "QuotaExceededError" ? "no-room" : "no-signal");
  }
}

async function drop(keys: string[]): Promise<void> {
  const cache = await store();
  for (const key of keys) await cache.delete(key);
}
