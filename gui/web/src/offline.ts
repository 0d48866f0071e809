// The page's side of working offline. `service-worker.ts` is the other.

import files from "site-files";
import { Workbox } from "workbox-window";
import { keepData } from "./data-cache";

/**
 * `offer` is called when a new version has been fetched, with the function that changes to it. `changed` is called once
 * any tab has done that, after which this version's files are gone.
 */
export function keepPage(offer: (update: () => void) => void, changed: () => void): void {
  // There is no service worker on an insecure origin, or in some private windows. The page then works online only.
  if (!navigator.serviceWorker) return;
  const workbox = new Workbox("service-worker.js", { updateViaCache: "none" });
  const update = async (): Promise<void> => {
    // A tab on its first visit is not the service worker's, and hears nothing from it.
    workbox.addEventListener("activated", changed);
    if ((await navigator.serviceWorker.getRegistration())?.waiting) workbox.messageSkipWaiting();
    else changed();
  };
  workbox.addEventListener("controlling", changed);
  workbox.addEventListener("waiting", () => offer(update));
  workbox.register().catch(() => {});
  // A page on a home screen may not be loaded again for weeks.
  document.addEventListener("visibilitychange", () => document.hidden || workbox.update().catch(() => {}));
}

/** Some hosts answer for a missing file with a page, so a file is kept only if it has its own size. */
export function keepFile(url: string): void {
  const size = Object.values(files).find(({ path }) => url.endsWith(path))?.size;
  keepData(url, size).catch(() => {});
}
