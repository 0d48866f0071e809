// Serves the page from a cache, and carries the engine's data over from one version to the next.

import files from "site-files";
import { precacheAndRoute } from "workbox-precaching";
import { registerRoute } from "workbox-routing";
import { CACHE_PREFIX, DATA_CACHE, dataCache, keepData } from "./data-cache";

/** `gui/web/assemble` defines these: the files that every game needs, and a digest of `index.html`, which names them. */
declare const FILES: string[];
declare const BUILD: string;

// The types of a service worker can't be loaded beside those of a page.
declare function skipWaiting(): Promise<void>;
interface WorkerEvent extends MessageEvent {
  waitUntil(work: Promise<unknown>): void;
}

const DATA = new URL("data/", location.href).href;

function on(type: string, handle: (event: WorkerEvent) => Promise<unknown> | false): void {
  addEventListener(type, (event) => (event as WorkerEvent).waitUntil(Promise.resolve(handle(event as WorkerEvent))));
}

async function ownCaches(): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX));
}

/** Fetches this version's form of each file that was kept, so that what worked offline still does. */
async function renewData(): Promise<void> {
  const kept = await Promise.all((await ownCaches()).map(async (name) => (await caches.open(name)).keys()));
  const names = new Set(kept.flat().map(({ url }) => url.slice(DATA.length).replace(/\.\w+(?=\.\w+$)/, "")));
  // If one can't be had the install fails, and the browser tries it again later. The version before goes on meanwhile.
  for (const { path, size } of [...names].flatMap((name) => files[name] ?? [])) await keepData(DATA + path, size);
}

async function dropOldData(): Promise<void> {
  const [cache, present] = [await dataCache(), new Set(Object.values(files).map(({ path }) => DATA + path))];
  for (const request of await cache.keys()) if (!present.has(request.url)) await cache.delete(request);
  for (const name of await ownCaches()) if (name !== DATA_CACHE) await caches.delete(name);
}

precacheAndRoute([{ url: "index.html", revision: BUILD }, ...FILES.map((url) => ({ url, revision: null }))], {
  ignoreURLParametersMatching: [/./],
});
registerRoute(
  ({ url }) => url.href.startsWith(DATA),
  async ({ request }) => (await (await dataCache()).match(request)) ?? fetch(request),
);
on("install", renewData);
on("activate", dropOldData);
on("message", ({ data }) => data?.type === "SKIP_WAITING" && skipWaiting());
