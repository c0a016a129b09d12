/** Keeps one release's offline pages and their files. Every other page comes from the server, and
 * is never stored. A file's address holds its fingerprint, so no page gets another release's. */

/**
 * @typedef {{name: string, home: string, pages: string[], files: string[], fingerprinted: boolean}} Edition
 * @typedef {object} FetchEvent
 * @property {Request} request
 * @property {(answer: Promise<Response>) => void} respondWith
 */

// Scripts that a worker imports share one scope, so this one keeps its names in a block.
{
  const worker = /** @type {any} */ (self); // The type checker knows only pages.
  /** @type {Edition} */
  const edition = worker.edition;
  const PREFIX = "edition-";
  const cacheName = PREFIX + edition.name;
  const HOME_PATIENCE_MS = 10_000; // A weak signal may neither answer nor fail.
  const SITE_IS_AWAY = [502, 504]; // A proxy's answers. The site itself never gives them.
  const NOT_A_PAGE = /^\/(api|admin)\/|\.\w+$/;

  /** @param {string} path */
  const kept = (path) => caches.match(path, { cacheName, ignoreVary: true });

  /** All or nothing: if it fails, the worker before this one stays, with its own whole edition. */
  const install = async () => {
    const cache = await caches.open(cacheName);
    await cache.addAll(edition.files);
    for (const path of edition.pages) {
      const page = await fetch(path);
      if (page.headers.get("Edition") !== edition.name) throw new Error("The release has changed.");
      await cache.put(path, page);
    }
    await worker.skipWaiting();
  };

  const activate = async () => {
    const others = (await caches.keys()).filter((name) => name !== cacheName);
    const old = others.filter((name) => name.startsWith(PREFIX));
    await Promise.all(old.map((name) => caches.delete(name)));
    await worker.clients.claim();
  };

  /** @param {Request} request @param {string} path */
  const pageFor = async (request, path) => {
    const asked = fetch(request);
    const tooSlow = new Promise((end) => path === "/" && setTimeout(end, HOME_PATIENCE_MS));
    const answer = await Promise.race([asked, tooSlow]).catch(() => null);
    if (answer instanceof Response && !SITE_IS_AWAY.includes(answer.status)) return answer;
    return (await kept(edition.home)) ?? asked;
  };

  /** @param {Request} request @param {string} path */
  const fileFor = async (request, path) => {
    if (edition.fingerprinted) return (await kept(path)) ?? fetch(request);
    return fetch(request).catch(async () => (await kept(path)) ?? Response.error());
  };

  worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
  worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(activate()));
  worker.addEventListener("fetch", (/** @type {FetchEvent} */ event) => {
    const { request } = event;
    const { origin, pathname: path } = new URL(request.url);
    if (origin !== location.origin) return;
    if (edition.files.includes(path) || edition.pages.includes(path)) {
      event.respondWith(fileFor(request, path));
    } else if (request.mode === "navigate" && !NOT_A_PAGE.test(path)) {
      // A form is the browser's own business, unless it plainly cannot be sent.
      if (request.method === "GET" || !navigator.onLine) event.respondWith(pageFor(request, path));
    }
  });
}
