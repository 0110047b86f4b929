// What a page and the service worker say to each other.

/**
 * A page asks about its game. `open` saves its pages, `keep` its PDFs and data too, and `release`
 * lets those go again.
 */
export type SaveRequest = { action: "open" | "keep" | "release"; game: string };

/** The answer, sent as each file is saved. The counts are of the files that are wanted. */
export type SaveState = {
  stage: "saving" | "saved" | "no-signal" | "no-room";
  isKept: boolean;
  saved: number;
  wanted: number;
  downloadBytes: number;
};

/** Sent to a page that was shown from the store, once the network's copy has come after all. */
export const LATE_COPY = "late-copy";
