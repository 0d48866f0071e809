// The WebAssembly module as JavaScript sees it. `engine/wasm` documents each function.

export const STOP = 1;
export const PONDER_HIT = 2;

export const Receipt = { Done: 0, Queued: 1, SendReadyOk: 2, Quit: 3, Full: 4 } as const;

/** A truth value comes back as 0 or 1. */
interface Exports {
  memory: WebAssembly.Memory;
  input(length: number): number;

  post(line: number): (typeof Receipt)[keyof typeof Receipt];
  take(): number;
  signals(): number;
  begin_search(): number;
  is_holding(): number;
  finish(): number;
  close(): number;
  cut_short(): void;

  want_files(): void;
  provide(nameLength: number): void;
  execute(): number;
  announce(isCutShort: boolean): void;
  want_bench_files(): void;
  bench(): bigint;
}

/** What the session calls. The queue calls none of it. */
export interface Callbacks {
  send?(line: string): void;
  want?(file: string): void;
  searchBegins?(): void;
  poll?(): number;
}

export class Instance {
  private constructor(readonly exports: Exports) {}

  static async of(module: WebAssembly.Module, callbacks: Callbacks = {}): Promise<Instance> {
    // Addresses past 2 GiB arrive negative.
    const text = (start: number, length: number): string =>
      new TextDecoder().decode(new Uint8Array(exports.memory.buffer, start >>> 0, length));
    const host = {
      now: (): number => performance.now(),
      send: (start: number, length: number): void => callbacks.send?.(text(start, length)),
      want: (start: number, length: number): void => callbacks.want?.(text(start, length)),
      search_begins: (): void => callbacks.searchBegins?.(),
      poll: (): number => callbacks.poll?.() ?? 0,
    };
    const exports = (await WebAssembly.instantiate(module, { host })).exports as unknown as Exports;
    return new Instance(exports);
  }

  /** Sets the input of the next call to `text` followed by `bytes`. */
  given(text: string, bytes: Uint8Array = new Uint8Array()): Exports {
    const encoded = new TextEncoder().encode(text);
    const start = this.exports.input(encoded.length + bytes.length) >>> 0;
    const memory = new Uint8Array(this.exports.memory.buffer);
    memory.set(encoded, start);
    memory.set(bytes, start + encoded.length);
    return this.exports;
  }
}
