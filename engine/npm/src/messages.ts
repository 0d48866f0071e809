// What passes between an `Engine` and its worker. Each order but `preload` is answered by any number of lines, and
// then by `done`, `decided` or `failed`.

import type { Flag } from "./flag.js";

export type Order =
  | { kind: "start"; module: WebAssembly.Module; dataUrl: string; testFlag: Flag }
  /** `signals` have been sent already, and each of `flags` stands for one that may follow. */
  | { kind: "execute"; line: string; signals: number; flags: Map<number, Flag> }
  | { kind: "announce"; isCutShort: boolean }
  | { kind: "preload" };

export type Notice =
  | { kind: "line"; line: string }
  | { kind: "fetched"; url: string }
  | { kind: "searching" }
  /** A search has ended, and its move waits for `announce`. */
  | { kind: "decided" }
  | { kind: "done"; memoryBytes: number }
  | { kind: "failed"; cause: string };

/** What differs between the browser and Node. */
export interface Platform {
  compile(): Promise<WebAssembly.Module>;
  startWorker(receive: (notice: Notice) => void): { post(order: Order): void; terminate(): void };
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
