// Serves the page from a cache. Each build has its own, and takes over once no tab shows the build before.

/** `packaging/web` defines these: a digest of all the files, and those that every game needs. */
declare const BUILD: string;
declare const FILES: string[];

// The types of a service worker can't be loaded beside those of a page.
interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

/** Other copies of the page may share the origin. */
const PREFIX = `sower ${new URL(".", location.href)} `;

function on(type: string, handle: (event: WorkerEvent) => void): void {
  addEventListener(type, (event) => handle(event as WorkerEvent));
}

async function install(): Promise<void> {
  const cache = await caches.open(PREFIX + BUILD);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
}

async function dropOlderBuilds(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + BUILD);
  await Promise.all(older.map((name) => caches.delete(name)));
}

async function answer(request: Request): Promise<Response> {
  const url = request.url.replace(/\/index\.html([?#].*)?$/, "/");
  return (await caches.match(url, { cacheName: PREFIX + BUILD, ignoreSearch: true })) ?? fetch(request);
}

on("install", (event) => event.waitUntil(install()));
on("activate", (event) => event.waitUntil(dropOlderBuilds()));
on("fetch", (event) => event.respondWith(answer(event.request)));

export {};
