// What passes between an `Engine` and its worker. Each order but `preload` is answered by any number of lines, and
// then by `done`, `decided` or `failed`.

import type { Flag } from "./flag.js";

export interface DataFile {
  url: string;
  size: number;
}

export type Order =
  | { kind: "start"; module: WebAssembly.Module; files: Record<string, DataFile>; testFlag: Flag }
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
  /** Makes sense of an address that the caller has given. */
  resolve(address: string | URL): URL;
  read(url: URL): Promise<Uint8Array<ArrayBuffer>>;
  /** With no `url`, it starts the worker that lies beside the script. */
  startWorker(url: URL | undefined, receive: (notice: Notice) => void): { post(order: Order): void; terminate(): void };
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
