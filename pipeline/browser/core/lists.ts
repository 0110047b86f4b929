// Two things that lists lack.

export function unique<Item>(items: Iterable<Item>): Item[] {
  return [...new Set(items)];
}

/** For what the compiler has promised, such as a result in every column. */
export function present<Item>(item: Item | null | undefined): Item {
  if (item === null || item === undefined) throw new Error("The page's data is incomplete.");
  return item;
}
