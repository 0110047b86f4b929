// Bundle each entry into the one script that a page loads. With --check, only compare.
//
// The bundles are committed, so that users need no Node. They are classic scripts, since a
// browser will not load a module into a page that was opened from disk.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

const BUNDLES = {
  "site.ts": "../../site/assets/scripts/site.js",
  "search.ts": "../../site/assets/scripts/search.js",
  "chart.ts": "../../site/assets/scripts/chart.js",
  "review/start.ts": "../playaid/review/assets/review.js",
  "worker/offline.ts": "../../site/sw.js",
};

for (const [entry, bundle] of Object.entries(BUNDLES)) {
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    banner: { js: `// Made from pipeline/browser/${entry} by \`make scripts\`. Do not edit.` },
    bundle: true,
    charset: "utf8",
    format: "iife",
    minify: true,
    target: "es2021",
    write: false,
  });
  const { text } = outputFiles[0];
  if (!process.argv.includes("--check")) {
    writeFileSync(bundle, text);
  } else if (!existsSync(bundle) || readFileSync(bundle, "utf8") !== text) {
    console.error(`The bundle of ${entry} is out of date. Run: make scripts`);
    process.exitCode = 1;
  }
}
