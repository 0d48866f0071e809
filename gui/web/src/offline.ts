// Keeps the page for use offline. `service-worker.js` keeps its own files; this adds the data that the engine fetches.

/** A digest of all the files, which `packaging/web` defines. */
declare const BUILD: string;

export function keepPage(): void {
  // There is no service worker on an insecure origin, or in some private windows. The page then works online only.
  navigator.serviceWorker?.register("service-worker.js").catch(() => {});
}

/** On a first visit the engine has started before the service worker, whose cache never sees its requests. */
export function keepFile(url: string): void {
  globalThis.caches
    ?.open(`sower ${new URL(".", location.href)} ${BUILD}`)
    .then(async (cache) => (await cache.match(url)) ?? cache.add(url))
    .catch(() => {});
}
