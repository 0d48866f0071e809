import { download } from "./download.js";
import { Engine, type StartOptions } from "./engine.js";
import { ADVICE } from "./locate.js";
import type { Notice, Platform } from "./messages.js";

export { type Engine, Refusal, type StartOptions } from "./engine.js";

/** A worker loads only from the page's own origin, but it may then import a module from anywhere. */
function fromOwnOrigin(script: URL): string {
  if (script.origin === location.origin) return script.href;
  return URL.createObjectURL(new Blob([`import ${JSON.stringify(script.href)};`], { type: "text/javascript" }));
}

const browser: Platform = {
  resolve: (address) => new URL(address, globalThis.document?.baseURI ?? location.href),
  read: download,

  startWorker(url, receive) {
    const script = url ?? new URL("./browser-worker.js", import.meta.url);
    const address = fromOwnOrigin(script);
    const worker = new Worker(address, { type: "module" });
    worker.onmessage = (event: MessageEvent<Notice>) => receive(event.data);
    worker.onerror = (event) =>
      receive({ kind: "failed", cause: event.message ?? `its worker ${script} could not be loaded. ${ADVICE}` });
    const terminate = (): void => {
      worker.terminate();
      URL.revokeObjectURL(address);
    };
    return { post: (order) => worker.postMessage(order), terminate };
  },
};

/** Starts an engine in a Web Worker. */
export function start(options: StartOptions = {}): Promise<Engine> {
  return Engine.start(browser, options);
}
