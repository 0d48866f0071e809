import { causeOf, type DataFile } from "./messages.js";
import type { Instance } from "./module.js";

export type Read = (url: URL) => Promise<Uint8Array>;

interface Loaded {
  name: string;
  url: URL;
  bytes: Uint8Array;
}

/** The networks and the book, which are fetched when a search first needs them. */
export class DataFiles {
  readonly #wanted = new Set<string>();
  readonly #provided = new Set<string>();
  /** A download goes on after the search that began it has been stopped. */
  readonly #loading = new Map<string, Promise<Loaded>>();

  constructor(
    private readonly files: Record<string, DataFile>,
    private readonly read: Read,
  ) {}

  want(name: string): void {
    if (!this.#provided.has(name)) this.#wanted.add(name);
  }

  /** Gives `instance` all that it has asked for, and returns their URLs. After a failure it gets none of them. */
  async provide(instance: Instance): Promise<string[]> {
    const names = [...this.#wanted];
    this.#wanted.clear();
    const loaded = await Promise.all(names.map((name) => this.#load(name)));
    const fresh = loaded.filter(({ name }) => !this.#provided.has(name));
    for (const { name, bytes } of fresh) {
      instance.given(name, bytes).provide(name.length);
      this.#provided.add(name);
    }
    return fresh.map((file) => file.url.href);
  }

  #load(name: string): Promise<Loaded> {
    const loading = this.#loading.get(name) ?? this.#fetch(name).finally(() => this.#loading.delete(name));
    this.#loading.set(name, loading);
    return loading;
  }

  async #fetch(name: string): Promise<Loaded> {
    const file = this.files[name];
    if (!file) throw new Error(`this package has no ${name}`);
    const url = new URL(file.url);
    try {
      const bytes = await this.read(url);
      // Some hosts answer for a missing file with a page. Read as a network, it would be silently useless.
      if (bytes.length !== file.size) throw new Error("it is not the file that this version needs");
      return { name, url, bytes };
    } catch (error) {
      throw new Error(`full strength on this board needs ${url}, which could not be loaded: ${causeOf(error)}`);
    }
  }
}
