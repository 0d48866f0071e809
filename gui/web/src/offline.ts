// The page's side of working offline. `service-worker.ts` is the other.

import { Workbox } from "workbox-window";
import { dataCache } from "./data-cache";

/** `offerUpdate` is called when a new version has been fetched. It is given the function that changes to it. */
export function keepPage(offerUpdate: (update: () => void) => void): void {
  // There is no service worker on an insecure origin, or in some private windows. The page then works online only.
  if (!navigator.serviceWorker) return;
  const workbox = new Workbox("service-worker.js", { updateViaCache: "none" });
  const update = async (): Promise<void> => {
    workbox.addEventListener("controlling", () => location.reload());
    // Another tab may have made the change already.
    if ((await navigator.serviceWorker.getRegistration())?.waiting) workbox.messageSkipWaiting();
    else location.reload();
  };
  workbox.addEventListener("waiting", () => offerUpdate(update));
  workbox.register().catch(() => {});
  // A page on a home screen may not be loaded again for weeks.
  document.addEventListener("visibilitychange", () => document.hidden || workbox.update().catch(() => {}));
}

/** Only a file that the engine has accepted is kept, since some hosts answer for a missing file with a page. */
export function keepFile(url: string): void {
  dataCache()
    .then(async (cache) => (await cache.match(url)) ?? cache.add(url))
    .catch(() => {});
}
