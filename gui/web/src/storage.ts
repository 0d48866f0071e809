// The browser's storage, which all tabs share. It may be full or turned off.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { StoredFile } from "./messages";

interface Schema extends DBSchema {
  files: { key: string; value: StoredFile; indexes: { modified: number } };
}

/** Takes what has been written since it was last called, and gives what to write. */
type Exchange = (news: StoredFile[]) => StoredFile[];

async function connect(): Promise<IDBPDatabase<Schema>> {
  return openDB<Schema>("sower", 1, {
    upgrade: (database) => database.createObjectStore("files", { keyPath: "key" }).createIndex("modified", "modified"),
  });
}

export class Storage {
  #database = connect();
  readonly #otherTabs = new BroadcastChannel("sower");
  #latest = 0;
  #isDue = false;
  #running: Promise<void> | undefined;

  async readAll(): Promise<StoredFile[]> {
    return this.#note(await this.#database.then((database) => database.getAll("files")).catch(() => []));
  }

  /** Gives the function that asks for a transaction. `ended` is told whether each was carried out. */
  serve(exchange: Exchange, ended: (isWritten: boolean) => void): () => Promise<void> {
    // A browser may close the connection of a tab in the background, so the second try has a new one.
    const again = (): Promise<void> => {
      this.#database = connect();
      return this.#transact(exchange);
    };
    const run = async (): Promise<void> => {
      try {
        while (this.#isDue) {
          this.#isDue = false;
          ended(
            await this.#transact(exchange)
              .catch(again)
              .then(
                () => true,
                () => false,
              ),
          );
        }
      } finally {
        this.#running = undefined;
      }
    };
    const ask = (): Promise<void> => {
      this.#isDue = true;
      this.#running ??= run();
      return this.#running;
    };
    this.#otherTabs.onmessage = ask;
    // A tab that was frozen has missed their messages.
    document.addEventListener("visibilitychange", ask);
    return ask;
  }

  async #transact(exchange: Exchange): Promise<void> {
    const { store, done } = (await this.#database).transaction("files", "readwrite", { durability: "strict" });
    const write = async (): Promise<StoredFile[]> => {
      const files = exchange(
        this.#note(await store.index("modified").getAll(IDBKeyRange.lowerBound(this.#latest, true))),
      );
      try {
        await Promise.all(files.map((file) => store.put(file)));
      } catch (error) {
        // What was put before must not be committed alone.
        store.transaction.abort();
        throw error;
      }
      return files;
    };
    const [files] = await Promise.all([write(), done]);
    if (this.#note(files).length > 0) this.#otherTabs.postMessage(null);
  }

  #note(files: StoredFile[]): StoredFile[] {
    for (const { modified } of files) this.#latest = Math.max(this.#latest, modified);
    return files;
  }
}

/** The games that the first release saved, the oldest first. */
export function earlierGames(): string[] {
  try {
    return ["damaged", "replaced", "game"].flatMap((slot) => localStorage.getItem(`sower.${slot}`) || []);
  } catch {
    return [];
  }
}
