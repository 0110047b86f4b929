// Fetch the index when it is first wanted, and take it in without holding up the keyboard.

import { game, root } from "../page/settings";
import type { Index, Share } from "./index";

const SLICE_MS = 25;

export type Progress = "loading" | "whole" | "failed";

/** `onProgress` is called once this game's small share is in, and again when all the rest is. */
export function loadIndex(index: Index, onProgress: (progress: Progress) => void): void {
  const waiting: Share[] = [];
  const listening = new AbortController();
  const receive = (event: Event) => waiting.push((event as CustomEvent<Share>).detail);
  addEventListener("playaid-search-share", receive, { signal: listening.signal });

  async function load(folder: string): Promise<boolean> {
    const arrived = await runScript(`${root}${folder}/index.js`);
    let sliceEnd = performance.now() + SLICE_MS;
    for (const share of waiting.splice(0)) {
      index.add(share);
      if (performance.now() < sliceEnd) continue;
      await new Promise((resume) => setTimeout(resume));
      sliceEnd = performance.now() + SLICE_MS;
    }
    return arrived;
  }

  async function loadAll(): Promise<void> {
    if (game && (await load(game))) onProgress("loading");
    const arrived = await load("assets");
    listening.abort();
    onProgress(arrived ? "whole" : "failed");
  }
  loadAll();
}

/** A page that was opened from disk may run a script, but not fetch a file. */
function runScript(src: string): Promise<boolean> {
  return new Promise((resolve) => {
    const script = document.createElement("script");
    script.onload = () => resolve(true);
    script.onerror = () => resolve(false);
    script.src = src;
    document.head.append(script);
  });
}
