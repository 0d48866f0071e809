import type { Order } from "./messages.js";
import { serve } from "./serve.js";

/** A search can't be stopped while it waits for a file, so the wait has a limit. */
const MOST_MILLISECONDS = 30_000;

async function read(url: URL): Promise<Uint8Array> {
  const response = await fetch(url, { signal: AbortSignal.timeout(MOST_MILLISECONDS) });
  if (!response.ok) throw new Error(`status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

const obey = serve((notice) => postMessage(notice), read);
addEventListener("message", (event: MessageEvent<Order>) => obey(event.data));
