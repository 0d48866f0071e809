// All that the page asks the engine, in the words of the protocol.

import type { Engine } from "sower-engine";
import type { Game } from "./game";
import { opponent, type Position, parsePosition, parseSteps, type Side, type Step } from "./position";

/** How a game stands after its moves. */
export interface Standing {
  position: Position;
  /** Each legal move, and what it would do. A finished game has none. */
  choices: Map<string, Step[]>;
  turns: { side: Side; moves: string[] }[];
}

/** A final margin for the side to move. */
export interface Value {
  stones: number;
  isProven: boolean;
}

export interface Advice {
  turn: string[];
  value: Value | undefined;
}

const MAXIMUM_MILLISECONDS = 2000;
const HINT_MILLISECONDS = 1500;
/** So that a page left open goes idle. */
const VALUES_MILLISECONDS = 20_000;
const MOST_MOVES = 17;

/** Questions about one state of the page. Once `signal` is aborted the search stops, and every answer is an error. */
export class Questions {
  constructor(
    private readonly engine: Engine,
    private readonly signal: AbortSignal,
  ) {
    signal.addEventListener("abort", () => engine.send("stop"));
  }

  /** Makes `game` the subject of the other questions. */
  async standing(game: Game): Promise<Standing> {
    // The engine reads a position that it has not yet used under the new rules, and the last one may not fit them.
    await this.#ask("position startpos");
    await this.#set({ ...game.rules, notation: "numbers" });
    await this.#ask(`position fen ${game.start} moves ${game.moves.join(" ")}`);
    const position = parsePosition(await this.#query("position"));
    const choices = new Map<string, Step[]>();
    for (const move of await this.#list("moves")) choices.set(move, parseSteps(await this.#query(`steps ${move}`)));
    const first = parsePosition(game.start).mover;
    const turns = (await this.#list("history")).map((turn, index) => ({
      side: index % 2 === 0 ? first : opponent(first),
      moves: turn.split("-"),
    }));
    return { position, choices, turns };
  }

  /** The computer's whole turn at `level`. */
  async turn(level: string): Promise<string[]> {
    const isMaximum = level === "maximum";
    const strength = level === "beginner" ? { iq: 1, randomness: 85 } : { iq: isMaximum ? 0 : level, randomness: 0 };
    await this.#set({ ...strength, multipv: 1, seed: 1 + Math.floor(Math.random() * 2 ** 32) });
    if (!isMaximum) return movesOf(await this.#ask("go turn"));
    // The engine's own clock starts only once it has its data.
    const timer = setTimeout(() => this.signal.aborted || this.engine.send("stop"), 2 * MAXIMUM_MILLISECONDS);
    return movesOf(await this.#ask(`go turn movetime ${MAXIMUM_MILLISECONDS}`).finally(() => clearTimeout(timer)));
  }

  async advice(): Promise<Advice> {
    await this.#set({ iq: 0, randomness: 0, multipv: 1, seed: 0 });
    let value: Value | undefined;
    const best = await this.#ask(`go turn movetime ${HINT_MILLISECONDS}`, (line) => {
      value = parseReport(line)?.value ?? value;
    });
    return { turn: movesOf(best), value };
  }

  /** Tells `found` each move's value, again and again as the search goes deeper. */
  async values(found: (move: string, value: Value) => void): Promise<void> {
    await this.#set({ iq: 0, randomness: 0, multipv: MOST_MOVES, seed: 0 });
    await this.#ask(`go movetime ${VALUES_MILLISECONDS}`, (line) => {
      const report = parseReport(line);
      if (report && !this.signal.aborted) found(report.move, report.value);
    });
  }

  async #set(options: Record<string, string | number>): Promise<void> {
    for (const [name, value] of Object.entries(options)) await this.#ask(`setoption ${name} ${value}`);
  }

  async #list(what: string): Promise<string[]> {
    const answer = await this.#query(what);
    return answer === "none" ? [] : answer.split(" ");
  }

  async #query(what: string): Promise<string> {
    return (await this.#ask(`query ${what}`)).replace("response ", "");
  }

  async #ask(command: string, onLine?: (line: string) => void): Promise<string> {
    this.signal.throwIfAborted();
    return this.engine.ask(command, onLine).finally(() => this.signal.throwIfAborted());
  }
}

function movesOf(bestmove: string): string[] {
  return bestmove.replace("bestmove ", "").split("-");
}

/** A report that gives only a bound has no value. */
function parseReport(line: string): { move: string; value: Value } | undefined {
  const [, centistones, mark, move] = /score cp (-?\d+) (\w+) .*\bpv (\w+)/.exec(line) ?? [];
  if (move === undefined || mark?.endsWith("bound")) return undefined;
  return { move, value: { stones: Number(centistones) / 100, isProven: mark === "exact" } };
}
