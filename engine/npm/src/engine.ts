import { type Flag, keepRaised, newFlag, raise } from "./flag.js";
import { type Addresses, compile, dataFiles } from "./locate.js";
import type { Notice, Platform } from "./messages.js";
import { Instance, PONDER_HIT, Receipt, STOP } from "./module.js";

export interface StartOptions extends Addresses {
  /** Gets every line that the engine prints. */
  onLine?: (line: string) => void;
  /** Gets the URL of each data file that has been loaded, for a page that keeps them for offline use. */
  onFetch?: (url: string) => void;
}

/** The engine refused a command. The message names the cause. */
export class Refusal extends Error {
  override name = "Refusal";
}

const ERROR_PREFIX = "info string error: ";

interface Request {
  line: string;
  print?: (line: string) => void;
  resolve?: () => void;
  reject?: (error: Error) => void;
}

/** One engine in a worker of its own. It speaks the protocol of `protocol.md`. */
export class Engine {
  /** Resolves after `quit`, `close()` or `terminate()`, and rejects if the engine fails. */
  readonly ended: Promise<void>;
  /** The size of the worker's WebAssembly memory after the last command. It never shrinks. */
  memoryBytes = 0;

  readonly #queue: Instance;
  readonly #options: StartOptions;
  readonly #worker: ReturnType<Platform["startWorker"]>;
  /** Lines for which the queue has had no room yet. */
  readonly #unread: Request[] = [];
  /** The request behind each command in the queue, in order. */
  readonly #waiting: Request[] = [];
  #running: Request | undefined;
  /** The signals that the running command may still be sent. */
  readonly #flags = new Map<number, Flag>();
  /** One for each flag that has been raised during the running command. */
  readonly #reminders: ReturnType<typeof setInterval>[] = [];
  #hasDecided = false;
  #linesRead = 0;
  #state: "open" | "closing" | "ended" = "open";
  #quitTimer: ReturnType<typeof setTimeout> | undefined;
  #settle: (failure?: Error) => void = () => {};

  private constructor(queue: Instance, platform: Platform, options: StartOptions) {
    this.#queue = queue;
    this.#options = options;
    const workerUrl = options.workerUrl ? platform.resolve(options.workerUrl) : undefined;
    this.#worker = platform.startWorker(workerUrl, (notice) => this.#receive(notice));
    this.ended = new Promise((resolve, reject) => {
      this.#settle = (failure) => (failure ? reject(failure) : resolve());
    });
    // A caller that only uses `ask` learns of a failure there.
    this.ended.catch(() => {});
  }

  /** @internal */
  static async start(platform: Platform, options: StartOptions): Promise<Engine> {
    const module = await compile(platform, options);
    const files = dataFiles(platform, options);
    const engine = new Engine(await Instance.of(module), platform, options);
    const testFlag = newFlag();
    await new Promise<void>((resolve, reject) => {
      engine.#running = { line: "", resolve, reject };
      engine.#worker.post({ kind: "start", module, files, testFlag });
    }).finally(() => raise(testFlag));
    return engine;
  }

  /** Sends one or more lines. Their replies go to `onLine`. After the end, it does nothing. */
  send(lines: string): void {
    if (this.#state !== "open") return;
    for (const line of lines.split("\n")) this.#unread.push({ line });
    this.#advance();
  }

  /**
   * Sends one command, and gives the last line that it prints: `bestmove 3`, `response true`, or "" if there is none.
   * `onLine` gets each of its lines as it comes. A command that is refused rejects with a {@link Refusal}.
   */
  ask(command: string, onLine?: (line: string) => void): Promise<string> {
    return new Promise((resolve, reject) => {
      if (this.#state !== "open") throw new Error("the engine has ended");
      if (command.includes("\n")) throw new Refusal("a command is one line");
      let last = "";
      let cause: string | undefined;
      const print = (line: string): void => {
        last = line;
        if (line.startsWith(ERROR_PREFIX)) cause = line.slice(ERROR_PREFIX.length);
        if (onLine) queueMicrotask(() => onLine(line));
      };
      const settle = (): void => (cause === undefined ? resolve(last) : reject(new Refusal(cause)));
      this.#unread.push({ line: command, print, resolve: settle, reject });
      this.#advance();
    });
  }

  /** Fetches the data for the board that is now set, in the background, so that its first `go` need not wait. */
  preload(): void {
    this.#worker.post({ kind: "preload" });
  }

  /** Ends the input. The engine finishes what it was asked, except for searches that would wait for a `stop`. */
  close(): Promise<void> {
    if (this.#state === "open") this.#state = "closing";
    this.#advance();
    return this.ended;
  }

  /** Ends the engine at once, and frees its memory. */
  terminate(): void {
    this.#end();
  }

  #receive(notice: Notice): void {
    if (this.#state === "ended") return;
    switch (notice.kind) {
      case "line":
        this.#print(notice.line, this.#running);
        break;
      case "fetched":
        this.#options.onFetch?.(notice.url);
        break;
      case "searching":
        for (const request of this.#waiting.splice(0, this.#queue.exports.begin_search())) this.#sendReadyOk(request);
        break;
      case "decided":
        this.#hasDecided = true;
        break;
      case "done":
        this.memoryBytes = notice.memoryBytes;
        this.#freeFlags();
        this.#running?.resolve?.();
        this.#running = undefined;
        break;
      case "failed":
        this.#end(new Error(`the engine failed: ${notice.cause}`));
        break;
    }
    this.#advance();
  }

  /** Takes every step that the last event has made possible. */
  #advance(): void {
    if (this.#state === "ended") return;
    const queue = this.#queue.exports;
    this.#read();
    if (this.#state === "closing" && this.#unread.length === 0) queue.close();
    if (!this.#running) this.#runNext();
    this.#signal(queue.signals());
    if (this.#hasDecided && !queue.is_holding()) {
      this.#hasDecided = false;
      this.#worker.post({ kind: "announce", isCutShort: queue.finish() !== 0 });
    }
    if (!this.#running && this.#state === "closing") this.#end();
  }

  #read(): void {
    for (let request = this.#unread[0]; request; request = this.#unread[0]) {
      const receipt = this.#queue.given(request.line).post(++this.#linesRead);
      if (receipt === Receipt.Full) return;
      this.#unread.shift();
      if (receipt === Receipt.Queued) this.#waiting.push(request);
      else if (receipt === Receipt.SendReadyOk) this.#sendReadyOk(request);
      else request.resolve?.();
      if (receipt === Receipt.Quit) this.#quit();
    }
  }

  #runNext(): void {
    this.#running = this.#waiting.shift();
    if (!this.#running) return;
    const possible = this.#queue.exports.take();
    const signals = this.#queue.exports.signals();
    for (const signal of [STOP, PONDER_HIT]) {
      if (possible & signal & ~signals) this.#flags.set(signal, newFlag());
    }
    this.#worker.post({ kind: "execute", line: this.#running.line, signals, flags: this.#flags });
  }

  #signal(signals: number): void {
    for (const [signal, flag] of this.#flags) {
      if (signals & signal && this.#flags.delete(signal)) this.#reminders.push(keepRaised(flag));
    }
  }

  #freeFlags(): void {
    for (const flag of this.#flags.values()) raise(flag);
    this.#flags.clear();
    for (const reminder of this.#reminders.splice(0)) clearInterval(reminder);
  }

  #quit(): void {
    for (const request of this.#unread.splice(0)) request.reject?.(new Error("the engine has ended"));
    this.#state = "closing";
    this.#quitTimer = setTimeout(() => {
      this.#queue.exports.cut_short();
      this.#advance();
    }, this.#queue.exports.close());
  }

  #sendReadyOk(request: Request): void {
    this.#print("readyok", request);
    request.resolve?.();
  }

  /** The callbacks run later, so that they can send commands, or throw, without upsetting the queue. */
  #print(line: string, request: Request | undefined): void {
    queueMicrotask(() => this.#options.onLine?.(line));
    request?.print?.(line);
  }

  #end(failure?: Error): void {
    if (this.#state === "ended") return;
    this.#state = "ended";
    clearTimeout(this.#quitTimer);
    this.#freeFlags();
    this.#worker.terminate();
    for (const request of [this.#running, ...this.#waiting, ...this.#unread]) {
      request?.reject?.(failure ?? new Error("the engine has ended"));
    }
    this.#settle(failure);
  }
}
