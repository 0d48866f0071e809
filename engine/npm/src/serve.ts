// The worker's side, for the browser and for Node.

import { DataFiles, type Read } from "./data.js";
import { isRaised, watch } from "./flag.js";
import { causeOf, type Notice, type Order } from "./messages.js";
import { Instance, STOP } from "./module.js";

/** A search that waits for its files looks for a `stop` this often. Files that come sooner give it a move to make. */
const PATIENCE_MILLISECONDS = 500;

/** Waits for `files`, but not for long once `isStopped`. */
function unlessStopped(files: Promise<void>, isStopped: () => boolean): Promise<void> {
  return new Promise((resolve, reject) => {
    const timer = setInterval(() => {
      if (!isStopped()) return;
      clearInterval(timer);
      reject(new Error("the search was stopped while its data was still loading"));
    }, PATIENCE_MILLISECONDS);
    files.then(resolve, reject).finally(() => clearInterval(timer));
  });
}

/** Gives the handler of the worker's messages. */
export function serve(tell: (notice: Notice) => void, read: Read): (order: Order) => void {
  let instance: Instance;
  let files: DataFiles;
  let poll = (): number => 0;

  async function provideFilesFor(line: string): Promise<void> {
    instance.given(line).want_files();
    for (const url of await files.provide(instance)) tell({ kind: "fetched", url });
  }

  /** Runs a command, and says whether a move waits to be announced. */
  async function execute({ line, signals, flags }: Order & { kind: "execute" }): Promise<boolean> {
    const watches = [...flags].map(([signal, flag]) => ({ signal, isSent: watch(flag) }));
    poll = () => watches.reduce((sent, { signal, isSent }) => (isSent() ? sent | signal : sent), signals);
    try {
      await unlessStopped(provideFilesFor(line), () => (poll() & STOP) !== 0);
    } catch (error) {
      tell({ kind: "line", line: `info string error: ${causeOf(error).replace(/\s+/g, " ")}` });
      // Only a `go` needs files, and every `go` gets its `bestmove`.
      tell({ kind: "line", line: "bestmove 0000" });
      return false;
    }
    return instance.given(line).execute() !== 0;
  }

  async function obey(order: Exclude<Order, { kind: "preload" }>): Promise<Notice> {
    switch (order.kind) {
      case "start":
        // A flag that the worker may not read looks raised, so every search would seem to have been stopped.
        if (isRaised(order.testFlag)) throw new Error("the content security policy must allow 'connect-src blob:'");
        files = new DataFiles(order.files, read);
        instance = await Instance.of(order.module, {
          send: (line) => tell({ kind: "line", line }),
          want: (name) => files.want(name),
          searchBegins: () => tell({ kind: "searching" }),
          poll: () => poll(),
        });
        break;
      case "execute":
        if (await execute(order)) return { kind: "decided" };
        break;
      case "announce":
        instance.exports.announce(order.isCutShort);
        break;
    }
    return { kind: "done", memoryBytes: instance.exports.memory.buffer.byteLength };
  }

  return (order) => {
    // A file that can't be preloaded is reported by the search that needs it.
    if (order.kind === "preload") provideFilesFor("go solve").catch(() => {});
    else obey(order).then(tell, (error: unknown) => tell({ kind: "failed", cause: causeOf(error) }));
  };
}
