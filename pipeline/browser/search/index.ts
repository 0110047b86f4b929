// The search index, as `playaid.publish.site.search` writes it: a share for each folder.

import { caseless, plainLetters } from "../core/names";

/** A text, alone or with what follows the page's address to reach it. */
type IndexedText = string | [text: string, place: string];

export type Share = {
  folder: string;
  title: string;
  names: string;
  pages: { address: string; title: string; texts: Record<string, IndexedText[]> }[];
};

export type Entry = { kind: string; text: string; place: string; folded: string };

export type Page = {
  share: Share;
  address: string;
  title: string;
  entries: Entry[];
  folded: string; // Every entry, one to a line, to rule a page out at once.
};

/** A text without case, accents and quotes. Other punctuation is what players look for. */
export function fold(text: string): string {
  return plainLetters(caseless(text.normalize("NFD")))
    .replace(/[\u0300-\u036f]|['’"“”]/g, "")
    .replace(/[−–]/g, "-");
}

export function pagesOf(share: Share): Page[] {
  return share.pages.map(({ address, title, texts }) => {
    const kinds = Object.entries({ ...texts, Game: [share.names] });
    const entries = kinds.flatMap(([kind, own]) => own.map((text) => entryOf(kind, text)));
    const folded = entries.map((entry) => entry.folded).join("\n");
    return { share, address, title, entries, folded };
  });
}

function entryOf(kind: string, indexed: IndexedText): Entry {
  const [text, place] = typeof indexed === "string" ? [indexed, ""] : indexed;
  return { kind, text, place, folded: fold(text) };
}
