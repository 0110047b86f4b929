// The search index. `playaid.publish.site.search` writes a share of it for each folder, and here
// each word is given the list of entries that hold it.

import { initialsOf, partsOf, stemOf, withoutPunctuation, wordsOf } from "./words";

/** A text, alone or with what follows the page's address to reach it. */
type IndexedText = string | [text: string, place: string];

type IndexedPage = {
  address: string;
  title: string;
  battles?: string[]; // If it is not for all of them.
  texts: Record<string, IndexedText[]>;
};

export type Share = { folder: string; title: string; names: string; pages: IndexedPage[] };

export type Page = { share: Share; address: string; title: string; battles: string[] };

export type Entry = { page: Page; kind: string; text: string; place: string; wordCount: number };

/** A word of the site. `bare` is without punctuation, and `stem` also without its ending. */
export type Term = { text: string; bare: string; stem: string; entries: Entry[] };

const NAMES = new Set(["Title", "Also called", "Battle", "Row", "Column", "Heading", "Form"]);

export class Index {
  readonly terms = new Map<string, Term>();
  readonly byInitials = new Map<string, Entry[]>();
  readonly folders = new Set<string>();
  private readonly shares = new Set<string>();

  add(share: Share): void {
    // The open game's shares come twice: by themselves, and then among all the others.
    const name = `${share.folder}/${share.pages[0]?.address}`;
    if (this.shares.has(name)) return;
    this.shares.add(name);
    this.folders.add(share.folder);
    for (const { address, title, battles = [], texts } of share.pages) {
      const page = { share, address, title, battles };
      for (const [kind, ofKind] of Object.entries({ ...texts, Game: [share.names] })) {
        for (const indexed of ofKind) this.addEntry(page, kind, indexed);
      }
    }
  }

  private addEntry(page: Page, kind: string, indexed: IndexedText): void {
    const [text, place] = typeof indexed === "string" ? [indexed, ""] : indexed;
    const words = wordsOf(text);
    const entry = { page, kind, text, place, wordCount: words.length };
    for (const word of words) {
      this.addWord(word, entry);
      for (const part of partsOf(word)) this.addWord(part, entry);
    }
    if (!NAMES.has(kind)) return;
    for (const initials of new Set(initialsOf(words))) {
      const entries = this.byInitials.get(initials) ?? [];
      entries.push(entry);
      this.byInitials.set(initials, entries);
    }
  }

  private addWord(text: string, entry: Entry): void {
    let term = this.terms.get(text);
    if (!term) {
      const bare = withoutPunctuation(text);
      term = { text, bare, stem: stemOf(bare), entries: [] };
      this.terms.set(text, term);
    }
    if (term.entries.at(-1) !== entry) term.entries.push(entry);
  }
}
