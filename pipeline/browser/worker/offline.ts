// The service worker: keeps the site usable with no signal.

declare const self: ServiceWorkerGlobalScope;

/** What `playaid.publish.site.offline` wrote: each file's fingerprint, by its address. */
type SiteFiles = { assets: string; whole: boolean; files: Record<string, string> };

const PATIENCE_MS = 1500;
const SAVED_WHEN_OPENED = /\.(pdf|csv|json|png)$/;
const NEVER_CHANGES = /\.min\.|\.svg$/;

const root = self.registration.scope;
const store = caches.open(`playaid ${root}`);
const site = readSiteFiles();

function readSiteFiles(): SiteFiles {
  let found: SiteFiles = { assets: "", whole: false, files: {} };
  self.addEventListener("playaid-site-files", (event) => {
    found = (event as CustomEvent<SiteFiles>).detail;
  });
  importScripts("assets/files.js");
  return found;
}

/** A changed file has a new key, so that it is saved again. */
function keyOf(address: string): string {
  return `${root}${address}?${site.files[address] ?? ""}`;
}

function addressOf(url: string): string {
  const path = url.slice(root.length).replace(/[?#].*/, "");
  return path.replace(/(^|\/)$/, "$1index.html");
}

function folderOf(address: string): string {
  return address.slice(0, address.indexOf("/") + 1);
}

async function savedCopy(address: string): Promise<Response | undefined> {
  return (await store).match(keyOf(address));
}

async function fetchAndSave(address: string, search = ""): Promise<Response> {
  let response = await fetch(root + address + search, { cache: "no-cache" });
  // Some hosts redirect to an address without .html, which a navigation may not be handed.
  if (response.redirected) response = new Response(response.body, response);
  if (response.ok) await (await store).put(keyOf(address), response.clone());
  return response;
}

async function saveFolders(folders: string[]): Promise<void> {
  const addresses = Object.keys(site.files);
  const wanted = addresses.filter((each) => site.whole || folders.includes(folderOf(each)));
  await Promise.all(wanted.map(async (each) => (await savedCopy(each)) ?? fetchAndSave(each)));
}

async function install(): Promise<void> {
  const saved = await (await store).keys();
  await saveFolders(["", "assets/", ...saved.map(({ url }) => folderOf(addressOf(url)))]);
  await self.skipWaiting();
}

async function dropOutdated(): Promise<void> {
  const cache = await store;
  for (const request of await cache.keys()) {
    if (request.url !== keyOf(addressOf(request.url))) await cache.delete(request);
  }
  await self.clients.claim();
}

/**
 * Scripts and styles come from the store. A chart may have been corrected, so the network is
 * asked first, for as long as a player will wait.
 */
async function answer(event: FetchEvent, address: string): Promise<Response> {
  const { search, searchParams } = new URL(event.request.url);
  const saved = await savedCopy(address);
  const version = searchParams.get("v");
  if (version && version !== site.assets) {
    return fetch(event.request).catch(() => saved ?? Response.error());
  }
  if (saved && (version || NEVER_CHANGES.test(address))) return saved;

  const fresh = fetchAndSave(address, search);
  event.waitUntil(fresh.catch(() => {}));
  if (!saved) return fresh;
  const freshIfSound = fresh.then((got) => (got.status < 500 ? got : saved)).catch(() => saved);
  const savedIfLate = new Promise<Response>((resolve) => setTimeout(resolve, PATIENCE_MS, saved));
  return Promise.race([freshIfSound, savedIfLate]);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(dropOutdated()));
self.addEventListener("message", (event) => {
  event.waitUntil(saveFolders([event.data]).catch(() => {}));
});
self.addEventListener("fetch", (event) => {
  const { url, method } = event.request;
  if (method !== "GET" || !url.startsWith(root)) return;
  const address = addressOf(url);
  if (site.files[address] || SAVED_WHEN_OPENED.test(address)) {
    event.respondWith(answer(event, address));
  }
});

export {};
