// The site's files, as `playaid.publish.site.offline` lists them, and the addresses that they go by.

declare const self: ServiceWorkerGlobalScope;

type SiteFiles = {
  assets: string; // The version of the scripts and styles.
  whole: boolean; // Whether it is small enough to be saved at once.
  files: Record<string, string>; // The fingerprints of pages, scripts and styles, by address.
  downloads: Record<string, [fingerprint: string, bytes: number]>; // PDFs, data and pictures.
};

export type SiteFile = {
  url: string;
  key: string; // In the store. A changed file has a new one, so that it is saved again.
  folder: string;
  downloadBytes?: number;
};

export const root = self.registration.scope;
export const site = readSiteFiles();

/** By path, without escapes: browsers and hosts do not agree on which letters need one. */
export const files = new Map<string, SiteFile>();
for (const [address, fingerprint] of Object.entries(site.files)) list(address, fingerprint);
for (const [address, described] of Object.entries(site.downloads)) list(address, ...described);

function readSiteFiles(): SiteFiles {
  let found: SiteFiles | undefined;
  self.addEventListener("playaid-site-files", (event) => {
    found = (event as CustomEvent<SiteFiles>).detail;
  });
  importScripts("assets/files.js");
  // A host may serve it empty during an upload. A worker with no list would drop all that is saved.
  if (!found) throw new Error("assets/files.js lists no files.");
  return found;
}

function list(address: string, fingerprint: string, downloadBytes?: number): void {
  const url = root + address;
  const path = pathOf(url);
  files.set(path, { url, key: `${url}?${fingerprint}`, folder: folderOf(path), downloadBytes });
}

export function pathOf(url: string): string {
  const address = url.slice(root.length).replace(/[?#].*/, "");
  try {
    return decodeURIComponent(address);
  } catch {
    return address;
  }
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.indexOf("/"), 0));
}

/** Many hosts redirect `fire.html` to `fire`, and `index.html` to its folder. */
export function fileAt(url: string): SiteFile | undefined {
  if (!url.startsWith(root)) return undefined;
  const path = pathOf(url);
  if (!path || path.endsWith("/")) return files.get(`${path}index.html`);
  return files.get(path) ?? files.get(`${path}.html`);
}

/** For the address of a folder that lacks its last slash. */
export function indexOfFolderAt(url: string): SiteFile | undefined {
  return fileAt(url.replace(/[?#].*|$/, "/"));
}
