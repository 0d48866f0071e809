// The course of a game: whose turn it is, and what is asked of the engine meanwhile.

import { type Engine, Refusal } from "sower-engine";
import { type Game, isAgainstComputer } from "./game";
import type { Hole, Position, Step } from "./position";
import { type Advice, Questions, type Standing, type Value } from "./questions";

/** The strongest level that needs no data. */
const STAND_IN = "9";

/** A best turn, and how many of its moves have been played. */
export interface Hint extends Advice {
  played: number;
}

export interface State {
  game: Game;
  standing: Standing;
  /** Those of the last move, if it was seen. */
  steps: Step[];
  /** While `sowing` or `leaving`, the game has changed and its standing is not yet known. */
  phase: "choosing" | "thinking" | "sowing" | "leaving" | "over";
  hint: Hint | "wanted" | undefined;
  values: Map<string, Value>;
}

export interface Screen {
  arrange(position: Position): void;
  sow(steps: Step[], signal: AbortSignal, marked?: Hole): Promise<void>;
  show(state: State): void;
  save(game: Game): void;
  complain(error: unknown, retry?: () => void): void;
  notify(text: string): void;
}

export class Play {
  /** None until a game has been opened. */
  state: State | undefined;
  showsValues = false;
  /** Aborts all that is being done for the present state. */
  #work = new AbortController();

  constructor(
    private readonly engine: Engine,
    private readonly screen: Screen,
  ) {}

  /** If the engine refuses `game`, this rejects with its `Refusal`, and the game before goes on. */
  async open(game: Game): Promise<void> {
    const { questions, signal } = this.#restart();
    if (this.state) this.state.phase = "leaving";
    try {
      const state = await this.#enter(questions, game, []);
      this.engine.preload();
      this.#carryOn(state, questions, signal);
    } catch (error) {
      if (error instanceof Refusal) this.resume();
      if (!signal.aborted || error instanceof Refusal) throw error;
    }
  }

  /** Starts again on whatever the present state needs. */
  resume(): void {
    const { game, steps, hint } = this.state ?? {};
    if (game) this.#change((questions) => this.#enter(questions, game, steps ?? [], hint));
  }

  /** Says whether the user may play `move` now. */
  choose(move: string): boolean {
    const state = this.state;
    if (state?.phase !== "choosing" || !state.standing.choices.has(move)) return false;
    this.#change((questions, signal) => this.#sow(state, move, questions, signal));
    return true;
  }

  /** The game before the user's last move, if there is one. */
  beforeLastMove(): Game | undefined {
    if (!this.state) return undefined;
    const { game, standing } = this.state;
    const movers = standing.turns.flatMap((turn) => turn.moves.map(() => turn.side));
    const last = [...movers, standing.position.mover]
      .slice(0, game.moves.length)
      .findLastIndex((side) => side === "S" || !isAgainstComputer(game));
    return last < 0 ? undefined : { ...game, moves: game.moves.slice(0, last) };
  }

  takeBack(): void {
    const earlier = this.beforeLastMove();
    if (!earlier || !this.state) return;
    this.state = { ...this.state, game: earlier, phase: "leaving", hint: undefined };
    this.#change((questions) => this.#enter(questions, earlier, []));
  }

  toggleHint(): void {
    if (this.state?.phase !== "choosing") return;
    this.state.hint = this.state.hint ? undefined : "wanted";
    this.resume();
  }

  toggleValues(): void {
    this.showsValues = !this.showsValues;
    if (this.state?.phase === "choosing") this.resume();
    else if (this.state) this.screen.show(this.state);
  }

  #restart(): { questions: Questions; signal: AbortSignal } {
    this.#work.abort();
    this.#work = new AbortController();
    return { questions: new Questions(this.engine, this.#work.signal), signal: this.#work.signal };
  }

  #change(reach: (questions: Questions, signal: AbortSignal) => Promise<State>): void {
    const { questions, signal } = this.#restart();
    reach(questions, signal).then(
      (state) => this.#carryOn(state, questions, signal),
      (error: unknown) => signal.aborted || this.screen.complain(error),
    );
  }

  async #enter(questions: Questions, game: Game, steps: Step[], hint?: State["hint"]): Promise<State> {
    const standing = await questions.standing(game);
    const isSouths = standing.position.mover === "S";
    const phase = standing.choices.size === 0 ? "over" : isSouths || !isAgainstComputer(game) ? "choosing" : "thinking";
    const standingHint = game.opponent === "phone" && isSouths ? "wanted" : undefined;
    const state: State = {
      game,
      standing,
      steps,
      phase,
      hint: phase === "choosing" ? (hint ?? standingHint) : undefined,
      values: new Map(),
    };
    this.state = state;
    this.screen.save(game);
    this.screen.arrange(standing.position);
    this.screen.show(state);
    return state;
  }

  async #sow(state: State, move: string, questions: Questions, signal: AbortSignal): Promise<State> {
    const { standing, hint, phase } = state;
    const steps = standing.choices.get(move) ?? [];
    const followsHint = typeof hint === "object" && hint.turn[hint.played] === move;
    state.hint = followsHint && hint.played + 1 < hint.turn.length ? { ...hint, played: hint.played + 1 } : undefined;
    state.game = { ...state.game, moves: [...state.game.moves, move] };
    state.phase = "sowing";
    this.screen.save(state.game);
    this.screen.show(state);
    await this.screen.sow(steps, signal, phase === "thinking" ? standing.position.mover + move : undefined);
    return this.#enter(questions, state.game, steps, state.hint);
  }

  /** Plays the computer's turn, and then finds what the user has asked to see. */
  async #carryOn(from: State, questions: Questions, signal: AbortSignal): Promise<void> {
    let state = from;
    try {
      if (state.phase === "thinking") {
        for (const move of await this.#findTurn(state.game.opponent, questions)) {
          state = await this.#sow(state, move, questions, signal);
        }
      }
      if (state.hint === "wanted") {
        state.hint = { ...(await questions.advice()), played: 0 };
        this.screen.show(state);
      }
      if (this.showsValues && state.phase === "choosing") {
        await questions.values((move, value) => {
          state.values.set(move, value);
          this.screen.show(state);
        });
      }
    } catch (error) {
      if (signal.aborted) return;
      const wantedHint = state.hint === "wanted";
      state.hint = undefined;
      this.screen.show(state);
      this.screen.complain(error, () => (wantedHint && this.state === state ? this.toggleHint() : this.resume()));
    }
  }

  /** The game never waits for Maximum's data. */
  async #findTurn(level: string, questions: Questions): Promise<string[]> {
    try {
      return await questions.turn(level);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.screen.notify(`Sower played at IQ ${STAND_IN}, since Maximum’s data hasn’t been downloaded.`);
      return questions.turn(STAND_IN);
    }
  }
}
