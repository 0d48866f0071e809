import { Engine, type StartOptions } from "./engine.js";
import type { Notice, Platform } from "./messages.js";

export { type Engine, Refusal, type StartOptions } from "./engine.js";

const browser: Platform = {
  async compile() {
    const response = await fetch(new URL("./sower.wasm", import.meta.url));
    if (!response.ok) throw new Error(`${response.url} could not be loaded: status ${response.status}`);
    // Compiling from the stream would need the host to know the file's media type.
    return WebAssembly.compile(await response.arrayBuffer());
  },

  startWorker(receive) {
    const worker = new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" });
    worker.onmessage = (event: MessageEvent<Notice>) => receive(event.data);
    worker.onerror = (event) => receive({ kind: "failed", cause: event.message ?? "its worker could not be loaded" });
    return { post: (order) => worker.postMessage(order), terminate: () => worker.terminate() };
  },
};

/** Starts an engine in a Web Worker. */
export function start(options: StartOptions = {}): Promise<Engine> {
  const dataUrl = options.dataUrl ? new URL(options.dataUrl, location.href) : new URL("data", import.meta.url);
  return Engine.start(browser, options, dataUrl);
}
