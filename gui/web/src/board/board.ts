// The board: two canvases for the wood and the stones, and over them a real button for each pit.

import { create, element, pause, setText } from "../dom";
import {
  type Hole,
  holesOf,
  landing,
  numberOf,
  opponent,
  type Position,
  pitsOf,
  SIDES,
  type Side,
  type Step,
  sideOf,
} from "../position";
import type { Value } from "../questions";
import { gain, holeLabel, sideName, valueLabel } from "../words";
import { Geometry, type Point } from "./geometry";
import { contextFor } from "./paint";
import { Stones } from "./stones";
import { paintWood } from "./wood";

/** All that the board shows but the stones. */
export interface Marks {
  names: Record<Side, string>;
  /** None when the game is over. */
  mover: Side | undefined;
  /** The pits that the user may sow now, and what each would do. */
  choices: Map<Hole, Step[]>;
  values: Map<Hole, Value>;
  lastTurn: Hole[];
  advised: Hole | undefined;
}

interface Parts {
  /** A button for a pit, and a picture for a store. */
  target: HTMLElement;
  count: HTMLElement;
  tag: HTMLElement;
}

const MILLISECONDS: Record<Step["kind"], number> = {
  lift: 260,
  drop: 190,
  capture: 420,
  sweep: 200,
  swap: 500,
  free: 0,
  end: 0,
};
/** After this many steps a move goes twice as fast, and it goes on quickening, so none takes much over ten seconds. */
const QUICKENING_STEPS = 32;
const FRAME_MILLISECONDS = 16;
/** How long the computer's pit is marked before it is sown. */
const MARK_MILLISECONDS = 450;

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const prefersStill = matchMedia("(prefers-reduced-motion: reduce)");

export class Board {
  /** While it is set, moves are shown at once. */
  isHurried = false;

  readonly #area = element("board");
  readonly #stones = new Stones(element("stones"), () => !prefersStill.matches);
  readonly #badge = element("badge");
  #parts = new Map<Hole, Parts>();
  #geometry: Geometry | undefined;
  #width = 0;
  #marks: Marks | undefined;
  #pointedAt: Hole | undefined;

  constructor(private readonly choose: (pit: Hole) => void) {
    new ResizeObserver(() => this.#fit()).observe(this.#area);
    prefersDark.addEventListener("change", () => this.#fit());
    this.#area.addEventListener("keydown", (event) => this.#followArrow(event));
  }

  arrange(position: Position): void {
    if (position.width !== this.#width) this.#build(position.width);
    if (this.#stones.arrange(position)) this.#fit();
    this.#showCounts();
  }

  focus(): void {
    this.#parts.get("S1")?.target.focus();
  }

  mark(marks: Marks): void {
    this.#marks = marks;
    for (const [hole, { target, tag }] of this.#parts) {
      const [steps, value, isAdvised] = [marks.choices.get(hole), marks.values.get(hole), marks.advised === hole];
      target.ariaLabel = holeLabel(hole, this.#stones.count(hole), steps, value, isAdvised);
      if (numberOf(hole) === 0) continue;
      target.ariaDisabled = String(!steps);
      target.classList.toggle("last", marks.lastTurn.includes(hole));
      target.classList.toggle("advised", isAdvised);
      setText(tag, value ? valueLabel(value) : String(numberOf(hole)));
      tag.className = `tag ${value ? (value.isProven ? "proven" : "estimate") : steps ? "key" : "key idle"}`;
      tag.hidden = marks.choices.size === 0 || sideOf(hole) !== marks.mover;
    }
    for (const side of SIDES) {
      setText(element(`name-${side}`), marks.names[side]);
      element(`name-${side}`).ariaLabel = `${sideName(side)}: ${marks.names[side]}`;
      element(`name-${side}`).classList.toggle("to-move", side === marks.mover);
    }
    this.#preview();
  }

  /** Shows a move stone by stone. With `marked`, that pit is first pointed out for a moment. */
  async sow(steps: Step[], signal: AbortSignal, marked?: Hole): Promise<void> {
    if (marked && !this.isHurried) {
      const target = this.#parts.get(marked)?.target;
      target?.classList.add("chosen");
      await pause(MARK_MILLISECONDS);
      target?.classList.remove("chosen");
    }
    let owed = 0;
    for (const [nth, step] of steps.entries()) {
      signal.throwIfAborted();
      this.#stones.apply(step);
      owed += MILLISECONDS[step.kind] / (1 + (nth / QUICKENING_STEPS) ** 2);
      if (owed >= FRAME_MILLISECONDS && !this.isHurried && !prefersStill.matches && !document.hidden) {
        this.#showCounts();
        await pause(owed);
        owed = 0;
      }
    }
    signal.throwIfAborted();
  }

  #build(width: number): void {
    this.#width = width;
    this.#parts = new Map(holesOf(width).map((hole) => [hole, this.#partsFor(hole)]));
    // Tab goes round the board as the stones do.
    const inOrder = SIDES.flatMap((side) => [...pitsOf(side, width), side]).map((hole) => this.#parts.get(hole));
    element("holes").replaceChildren(...inOrder.flatMap((parts) => (parts ? Object.values(parts) : [])));
  }

  #partsFor(hole: Hole): Parts {
    const count = create("span", { className: numberOf(hole) ? "count" : "count large", ariaHidden: "true" });
    const tag = create("span", { hidden: true, ariaHidden: "true" });
    if (numberOf(hole) === 0) return { target: create("div", { className: "hole", role: "img" }), count, tag };
    const target = create("button", { className: "hole", type: "button" });
    const pointAt = (pit?: Hole): void => {
      this.#pointedAt = pit;
      this.#preview();
    };
    // The second click of a double click would play the free turn that the first one earned.
    target.onclick = (event) => event.detail <= 1 && this.choose(hole);
    target.onpointerenter = () => pointAt(hole);
    target.onfocus = () => target.matches(":focus-visible") && pointAt(hole);
    target.onpointerleave = target.onblur = () => pointAt();
    return { target, count, tag };
  }

  #fit(): void {
    if (this.#width === 0) return;
    const geometry = new Geometry(this.#width, { x: this.#area.clientWidth, y: this.#area.clientHeight });
    this.#geometry = geometry;
    paintWood(contextFor(element("wood"), geometry.area), geometry, prefersDark.matches);
    this.#stones.fit(geometry);
    this.#area.style.setProperty("--count-size", `${geometry.fontSize}px`);
    this.#area.style.setProperty("--unit", `${geometry.unit}px`);
    this.#area.classList.toggle("upright", geometry.isUpright);
    for (const [hole, { target, count, tag }] of this.#parts) {
      const shape = geometry.hole(hole);
      place(target, shape);
      Object.assign(target.style, { width: `${2 * shape.halfWidth}px`, height: `${2 * shape.halfHeight}px` });
      place(count, geometry.count(hole));
      place(tag, geometry.tag(hole));
    }
    for (const side of SIDES) {
      const plate = geometry.nameplate(side);
      place(element(`name-${side}`), plate);
      element(`name-${side}`).style.translate = `${-100 * plate.anchor}% -50%`;
    }
    this.#preview();
  }

  #showCounts(): void {
    for (const [hole, { count }] of this.#parts) {
      setText(count, String(this.#stones.count(hole)));
      count.classList.toggle("empty", this.#stones.count(hole) === 0);
    }
  }

  /** Rings the hole in which the pit that is pointed at would end. */
  #preview(): void {
    const steps = this.#marks?.choices.get(this.#pointedAt ?? "");
    const end = steps && landing(steps);
    for (const [hole, { target }] of this.#parts) target.classList.toggle("landing", hole === end);
    this.#badge.hidden = !end;
    if (!steps || !end || !this.#geometry) return;
    const { x, y, halfHeight } = this.#geometry.hole(end);
    place(this.#badge, { x, y: y + halfHeight - 4 });
    setText(this.#badge, gain(steps) ?? "Ends here");
  }

  #followArrow(event: KeyboardEvent): void {
    const from = [...this.#parts].find(([, parts]) => parts.target === event.target)?.[0];
    const keys = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];
    if (!from || !keys.includes(event.key) || event.altKey) return;
    const [back, forth] = keys.slice(this.#geometry?.isUpright ? 2 : 0);
    const [side, number] = [sideOf(from), numberOf(from)];
    const toward = (event.key === forth ? 1 : -1) * (side === "S" ? 1 : -1);
    const isAlong = event.key === back || event.key === forth;
    const to = isAlong ? `${side}${number + toward}` : `${opponent(side)}${this.#width + 1 - number}`;
    this.#parts.get(to)?.target.focus();
    event.preventDefault();
  }
}

function place(target: HTMLElement, { x, y }: Point): void {
  Object.assign(target.style, { left: `${x}px`, top: `${y}px` });
}
