// The engines' workers, each known by its number.

import { type Engine, start } from "sower-engine";
import type { Input } from "./messages";
import { keepFile } from "./offline";

export class Engines {
  readonly #running = new Map<number, Promise<Engine | undefined>>();

  constructor(private readonly tell: (input: Input) => void) {}

  async say(number: number, lines: string[]): Promise<void> {
    const engine = this.#running.get(number) ?? this.#start(number);
    this.#running.set(number, engine);
    (await engine)?.send(lines.join("\n"));
  }

  async end(number: number): Promise<void> {
    const engine = this.#running.get(number);
    this.#running.delete(number);
    (await engine)?.terminate();
  }

  async #start(number: number): Promise<Engine | undefined> {
    const unheard: string[] = [];
    const pass = (): void => {
      if (unheard.length > 0) this.tell({ lines: [number, unheard.splice(0)] });
    };
    const onLine = (line: string): void => {
      // A search prints many reports at once. Any other line is waited for.
      if (unheard.push(line) === 1 && line.startsWith("info")) setTimeout(pass, 50);
      if (!/^(info|option)/.test(line)) pass();
      // The board's data is then there for a hint, and for use offline.
      if (/^(uciok|bestmove [^0])/.test(line)) engine?.preload();
    };
    const ended = (): undefined => void this.tell({ engineEnded: number });
    const engine = await start({ onLine, onFetch: keepFile }).catch(ended);
    engine?.ended.catch(ended);
    return engine;
  }
}
