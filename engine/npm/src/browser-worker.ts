import { download } from "./download.js";
import type { Order } from "./messages.js";
import { serve } from "./serve.js";

/** A download that has stalled is given up after this long, so that the next search can try again. */
const MOST_MILLISECONDS = 30_000;

const read = (url: URL): Promise<Uint8Array> => download(url, AbortSignal.timeout(MOST_MILLISECONDS));
const obey = serve((notice) => postMessage(notice), read);
addEventListener("message", (event: MessageEvent<Order>) => obey(event.data));
