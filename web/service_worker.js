// Keeps the files of a site's page, so that it opens with no network. The databases are kept by
// site/store.js. scripts/build-reader puts Workbox before this text, and `moulin site` the
// `integrities` of the files in `pageFolder`.
/* global workbox, integrities, pageFolder */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

workbox.precaching.addPlugins([
  {
    // The site's owner may edit the files at the top, so they have no checksum.
    async cacheWillUpdate({ request, response }) {
      const sound = new URL(request.url).pathname.endsWith("/index.html")
        ? (await response.clone().text()).includes("site.json")
        : !response.headers.get("Content-Type")?.startsWith("text/html");
      return response.ok && sound ? response : null;
    },
    // Or a spoilt file in the browser's own cache would fail every later try.
    async fetchDidFail({ request }) {
      await fetch(request.url, { cache: "reload" }).then((response) => response.blob());
    },
  },
]);
workbox.precaching.precacheAndRoute(
  [
    ...Object.entries(integrities).map(([file, integrity]) => ({
      url: pageFolder + file,
      integrity,
      revision: null,
    })),
    ...["index.html", "icon.svg", "app.webmanifest"].map((url) => ({ url, revision: pageFolder })),
  ],
  { ignoreURLParametersMatching: [/./] },
);
// index.html starts the page that is kept here, whatever the host has by now.
workbox.routing.registerRoute(
  ({ url }) => url.href.startsWith(`${worker.registration.scope}site.json?start`),
  async () => Response.json({ page: pageFolder }),
);

/** The page of moulin 1.0 cannot read the site any more, so one that is open is reloaded. */
async function replaceFirstPage() {
  const prefix = `moulin ${worker.registration.scope} `;
  const names = (await caches.keys()).filter((name) => name.startsWith(prefix));
  if (names.length === 0) return;
  await Promise.all(names.map((name) => caches.delete(name)));
  for (const page of await worker.clients.matchAll({ type: "window" })) page.navigate(page.url);
}

// An open page has loaded all that it needs, so the new files need not wait for it to close.
worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(replaceFirstPage()));
