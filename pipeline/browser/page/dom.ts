// Find and make elements.

export type Child = Node | string | null | undefined | false;

export function optional<Found extends Element = HTMLElement>(
  selector: string,
  within: ParentNode = document,
): Found | null {
  return within.querySelector<Found>(selector);
}

/** An element that the page's template always has. */
export function one<Found extends Element = HTMLElement>(
  selector: string,
  within: ParentNode = document,
): Found {
  const found = optional<Found>(selector, within);
  if (!found) throw new Error(`The page has no ${selector}.`);
  return found;
}

export function all<Found extends Element = HTMLElement>(
  selector: string,
  within: ParentNode = document,
): Found[] {
  return [...within.querySelectorAll<Found>(selector)];
}

/** Strings become text nodes, so a chart's words can never be taken for markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.className = className;
  for (const child of children) {
    if (child) made.append(child);
  }
  return made;
}
