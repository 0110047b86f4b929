// Keeps the site usable with no signal. The build lists each file's fingerprint in SITE.
importScripts("assets/files.js");
const PATIENCE_MS = 1500;

const root = self.registration.scope;
const store = caches.open(`playaid ${root}`);
const keyOf = (address) => `${root}${address}?${SITE.files[address] ?? ""}`;
const addressOf = (url) =>
	url
		.slice(root.length)
		.split(/[?#]/)[0]
		.replace(/(^|\/)$/, "$1index.html");
const folderOf = (address) => address.slice(0, address.indexOf("/") + 1);

async function fetchAndSave(address, search = "") {
	let response = await fetch(root + address + search, { cache: "no-cache" });
	// Some hosts redirect to an address without .html, which a navigation may not be handed.
	if (response.redirected) response = new Response(response.body, response);
	if (response.ok) await (await store).put(keyOf(address), response.clone());
	return response;
}

async function saveFolders(folders) {
	const wanted = Object.keys(SITE.files).filter((each) => SITE.whole || folders.includes(folderOf(each)));
	await Promise.all(wanted.map(async (each) => (await (await store).match(keyOf(each))) ?? fetchAndSave(each)));
}

async function install() {
	const saved = await (await store).keys();
	await saveFolders(["", "assets/", ...saved.map((each) => folderOf(addressOf(each.url)))]);
	await self.skipWaiting();
}

async function dropOutdated() {
	const cache = await store;
	for (const each of await cache.keys()) {
		if (each.url !== keyOf(addressOf(each.url))) await cache.delete(each);
	}
	await self.clients.claim();
}

// Scripts and styles come from the store. A chart may have been corrected, so the network is
// asked first, for as long as a player will wait.
async function answer(event, address) {
	const { search, searchParams } = new URL(event.request.url);
	const saved = await (await store).match(keyOf(address));
	const version = searchParams.get("v");
	if (version && version !== SITE.assets) return fetch(event.request).catch(() => saved);
	if (saved && (version || /\.min\.|\.svg$/.test(address))) return saved;
	const fresh = fetchAndSave(address, search);
	event.waitUntil(fresh.catch(() => {}));
	if (!saved) return fresh;
	const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, saved));
	return Promise.race([fresh.then((got) => (got.status < 500 ? got : saved)).catch(() => saved), late]);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(dropOutdated()));
self.addEventListener("message", (event) => event.waitUntil(saveFolders([event.data]).catch(() => {})));
self.addEventListener("fetch", (event) => {
	const { url, method } = event.request;
	const address = addressOf(url);
	const ours = url.startsWith(root) && (SITE.files[address] || /\.(pdf|csv|json|png)$/.test(address));
	if (method === "GET" && ours) event.respondWith(answer(event, address));
});
