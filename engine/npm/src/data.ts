import { causeOf } from "./messages.js";
import type { Instance } from "./module.js";
import sizes from "./sizes.js";

export type Read = (url: URL) => Promise<Uint8Array>;

/** The networks and the book, which are fetched when a search first needs them. */
export class DataFiles {
  readonly #wanted = new Set<string>();
  readonly #provided = new Set<string>();

  constructor(
    private readonly folder: string,
    private readonly read: Read,
  ) {}

  want(name: string): void {
    if (!this.#provided.has(name)) this.#wanted.add(name);
  }

  /** Gives `instance` all that it has asked for, and returns their URLs. After a failure it gets none of them. */
  async provide(instance: Instance): Promise<string[]> {
    const names = [...this.#wanted];
    this.#wanted.clear();
    const files = await Promise.all(names.map((name) => this.#fetch(name)));
    for (const { name, bytes } of files) {
      instance.given(name, bytes).provide(name.length);
      this.#provided.add(name);
    }
    return files.map((file) => file.url.href);
  }

  async #fetch(name: string): Promise<{ name: string; url: URL; bytes: Uint8Array }> {
    const url = new URL(name, this.folder);
    try {
      const bytes = await this.read(url);
      // Some hosts answer for a missing file with a page. Read as a network, it would be silently useless.
      if (bytes.length !== sizes[name]) throw new Error("it is not the file that this version needs");
      return { name, url, bytes };
    } catch (error) {
      throw new Error(`full strength on this board needs ${url}, which could not be loaded: ${causeOf(error)}`);
    }
  }
}
