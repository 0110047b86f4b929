// The service worker: keeps the site usable with no signal.

import { LATE_COPY } from "../offline/messages";
import { fileAt, indexOfFolderAt, root, type SiteFile, site } from "./files";
import { dropOldEdition, fetchFile, save, savedCopy, saveGame, saveNewEdition } from "./store";

declare const self: ServiceWorkerGlobalScope;

// A page that comes later than this still replaces the saved one on the screen, if they differ.
const PATIENCE_FOR_A_PAGE_MS = 250;
// Nothing can replace a PDF that is open, so it is worth a longer wait.
const PATIENCE_FOR_A_DOWNLOAD_MS = 1500;

/** The network's copy, which is saved as it is handed on. */
async function freshCopy(event: FetchEvent, file: SiteFile, key = file.key): Promise<Response> {
  const { search } = new URL(event.request.url);
  const isNavigation = event.request.mode === "navigate";
  const response = await fetchFile(file, isNavigation ? file.url : file.url + search);
  if (response.status !== 200) return response;
  await save(key, response.clone()).catch(() => {}); // With no room, it is only shown.
  return response;
}

/** A page that is newer than this worker names its own version of the scripts and styles. */
async function answerForAsset(event: FetchEvent, file: SiteFile): Promise<Response> {
  const version = new URL(event.request.url).searchParams.get("v") ?? site.assets;
  const key = version === site.assets ? file.key : event.request.url;
  try {
    return (await savedCopy(key)) ?? (await freshCopy(event, file, key));
  } catch {
    return (await savedCopy(file.key)) ?? Response.error();
  }
}

/** A chart may have been corrected, so the network is asked first, for as long as is bearable. */
async function answerForChart(event: FetchEvent, file: SiteFile): Promise<Response> {
  const saved = await savedCopy(file.key);
  const fresh = freshCopy(event, file);
  if (!saved) return fresh.catch(() => notSaved(event));

  const isPage = file.downloadBytes === undefined;
  const patience = isPage ? PATIENCE_FOR_A_PAGE_MS : PATIENCE_FOR_A_DOWNLOAD_MS;
  const sound = fresh.then(whole).catch(() => undefined);
  const tooLate = new Promise<undefined>((resolve) => setTimeout(resolve, patience));
  const inTime = await Promise.race([sound, tooLate]);
  if (inTime) return inTime;
  event.waitUntil(sound.then((late) => late && tellOfLateCopy(event.resultingClientId)));
  return saved;
}

/** A signal may fail half way through a page, so its first bytes prove nothing. */
async function whole(response: Response): Promise<Response> {
  if (response.status >= 500) throw new Error("The host is down.");
  await response.clone().arrayBuffer();
  return response;
}

async function tellOfLateCopy(clientId: string): Promise<void> {
  if (clientId) (await self.clients.get(clientId))?.postMessage(LATE_COPY);
}

function notSaved({ request }: FetchEvent): Response {
  if (request.mode !== "navigate") return Response.error();
  const page = `<!doctype html><html lang="en"><title>Not saved</title>
    <meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
    <main style="font: 18px/1.4 system-ui; max-width: 30em; margin: 1em auto; padding: 0 0.5em">
    <h1>Not saved</h1><p>There is no signal, and this is not saved on this device. When you next
    have a signal, open its game's page and choose “Save with PDFs”.</p>
    <p><a href="${root}index.html">All games</a></p></main></html>`;
  const headers = { "Content-Type": "text/html; charset=utf-8" };
  return new Response(page, { status: 503, headers });
}

self.addEventListener("install", (event) => {
  event.waitUntil(saveNewEdition().then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => {
  event.waitUntil(dropOldEdition().then(() => self.clients.claim()));
});

self.addEventListener("message", (event) => {
  const [port] = event.ports;
  if (port) event.waitUntil(saveGame(event.data, (state) => port.postMessage(state)));
});

self.addEventListener("fetch", (event) => {
  const { url, method } = event.request;
  if (method !== "GET") return;
  const file = fileAt(url);
  if (file) {
    const mayBeCorrected = file.url.endsWith(".html") || file.downloadBytes !== undefined;
    event.respondWith(mayBeCorrected ? answerForChart(event, file) : answerForAsset(event, file));
    return;
  }
  const index = indexOfFolderAt(url);
  if (index) event.respondWith(Response.redirect(index.url + new URL(url).search));
});
