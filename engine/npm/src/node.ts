import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";
import { Engine, type StartOptions } from "./engine.js";
import { causeOf, type Platform } from "./messages.js";

export { type Engine, Refusal, type StartOptions } from "./engine.js";

/** @internal */
export const node: Platform = {
  resolve: (address) => (String(address).startsWith("file:") ? new URL(address) : pathToFileURL(String(address))),
  read: (url) => readFile(url),

  startWorker(url, receive) {
    // The caller's own flags, such as --input-type, may not suit a worker.
    const worker = new Worker(url ?? new URL("./node-worker.js", import.meta.url), { execArgv: [] });
    worker.on("message", receive);
    worker.on("error", (error) => receive({ kind: "failed", cause: causeOf(error) }));
    return { post: (order) => worker.postMessage(order), terminate: () => worker.terminate() };
  },
};

/** Starts an engine in a worker thread, which keeps the process alive until the engine is closed. */
export function start(options: StartOptions = {}): Promise<Engine> {
  return Engine.start(node, options);
}
