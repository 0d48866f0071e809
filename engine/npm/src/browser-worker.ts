import type { Order } from "./messages.js";
import { serve } from "./serve.js";

/** A download that has stalled is given up after this long, so that the next search can try again. */
const MOST_MILLISECONDS = 30_000;

async function read(url: URL): Promise<Uint8Array> {
  const response = await fetch(url, { signal: AbortSignal.timeout(MOST_MILLISECONDS) });
  if (!response.ok) throw new Error(`status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

const obey = serve((notice) => postMessage(notice), read);
addEventListener("message", (event: MessageEvent<Order>) => obey(event.data));
