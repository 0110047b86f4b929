// Describe the screen afresh after each tap, and change only what differs. The focus, the text
// that is being typed and the place under the thumb then stay as they were.

import { type Child, make } from "../../page/dom";

const HANDLERS = ["onclick", "onchange", "onkeydown"] as const;

type Attribute = string | number | boolean | undefined | ((event: never) => void);
export type Attributes = Record<string, Attribute>;

/** An attribute that is undefined is left out. So is one that is false, unless it is ARIA's. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  attributes: Attributes,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = make(tag, className, ...children);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") Object.assign(made, { [name]: value });
    else if (value === undefined || (value === false && !name.startsWith("aria-"))) continue;
    else made.setAttribute(name, String(value));
  }
  return made;
}

export function button(className: string, attributes: Attributes, ...children: Child[]) {
  return element("button", className, { type: "button", ...attributes }, ...children);
}

/** Nodes of one identity are taken to be the same thing, before and after. */
function identity(node: Node): string {
  if (!(node instanceof HTMLElement)) return node.nodeName;
  return [node.nodeName, node.classList[0], node.dataset.key].join(" ");
}

export function patchChildren(parent: Node, wanted: Child[]): void {
  const nodes = [...make("div", "", ...wanted).childNodes];
  const identities = new Set(nodes.map(identity));
  for (const old of [...parent.childNodes]) {
    if (!identities.has(identity(old))) old.remove();
  }
  let next = parent.firstChild;
  for (const node of nodes) {
    if (next && identity(next) === identity(node)) {
      patch(next, node);
      next = next.nextSibling;
    } else {
      parent.insertBefore(node, next);
    }
  }
  while (next) {
    const spare = next;
    next = next.nextSibling;
    spare.remove();
  }
}

function patch(old: Node, wanted: Node): void {
  if (!(old instanceof HTMLElement && wanted instanceof HTMLElement)) {
    if (old.nodeValue !== wanted.nodeValue) old.nodeValue = wanted.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  for (const name of HANDLERS) Object.assign(old, { [name]: wanted[name] });
  if (old instanceof HTMLInputElement) old.value = wanted.getAttribute("value") ?? "";
  patchChildren(old, [...wanted.childNodes]);
}
