// The stones on their canvas. Each keeps its look, and glides to wherever its pile puts it.

import { type Hole, holesOf, opponent, type Position, type Step, sideOf } from "../position";
import type { Geometry, Point } from "./geometry";
import { type Context, contextFor, TAU } from "./paint";
import { LOOKS, paintPebble, pebbleRadius, REACH, restingPlaces } from "./pebbles";

/** `height` runs from 0, lying in a hole, to 1, held above the board. */
interface Place extends Point {
  height: number;
}

interface Stone {
  look: number;
  /** None until it is first drawn. */
  at?: Place;
}

/** The time in which a stone covers about two thirds of what is left of its way. */
const GLIDE_MILLISECONDS = 65;
const GOLDEN_ANGLE = 0.382 * TAU;

export class Stones {
  #piles = new Map<Hole, Stone[]>();
  #hand: Stone[] = [];
  #handOver: Hole = "S";
  #view: { geometry: Geometry; context: Context; radius: number; pictures: HTMLCanvasElement[] } | undefined;
  #places = new Map<Hole, { known: Point[]; more: Generator<Point, never> }>();
  /** When the last frame was drawn, while frames are being drawn. */
  #drawnAt: number | undefined;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly glides: () => boolean,
  ) {}

  count(hole: Hole): number {
    return this.#pile(hole).length;
  }

  /** Moves as few stones as it can. Says whether it had to deal a new set, which needs `fit`. */
  arrange({ width, stones }: Position): boolean {
    const total = [...stones.values()].reduce((sum, count) => sum + count);
    const isNew = this.#piles.size !== stones.size || this.#all().length !== total;
    if (isNew) {
      this.#piles = new Map(holesOf(width).map((hole) => [hole, []]));
      // 7 shares no factor with the number of colours, so neighbours differ.
      this.#hand = Array.from({ length: total }, (_, nth) => ({ look: (7 * nth + Math.floor(nth / 9)) % LOOKS }));
    }
    for (const [hole, count] of stones) this.#hand.push(...this.#pile(hole).splice(count));
    for (const [hole, count] of stones) this.#pile(hole).push(...this.#hand.splice(0, count - this.count(hole)));
    this.#wake();
    return isNew;
  }

  apply(step: Step): void {
    switch (step.kind) {
      case "lift":
        this.#hand = this.#pile(step.from).splice(0);
        this.#handOver = step.from;
        break;
      case "drop":
        this.#pile(step.into).push(...this.#hand.splice(-1));
        this.#handOver = step.into;
        break;
      case "capture":
      case "sweep":
        this.#pile(step.into).push(...this.#pile(step.from).splice(0));
        break;
      case "swap":
        this.#piles = new Map([...this.#piles].map(([hole, pile]) => [opponent(sideOf(hole)) + hole.slice(1), pile]));
        break;
    }
    this.#wake();
  }

  fit(geometry: Geometry): void {
    const radius = pebbleRadius(geometry.hole("S1"), this.#all().length / (2 * geometry.width));
    const pictures = Array.from({ length: LOOKS }, (_, look) => paintPebble(look, radius));
    this.#view = { geometry, context: contextFor(this.canvas, geometry.area), radius, pictures };
    const placesIn = (hole: Hole, seed: number): Generator<Point, never> =>
      restingPlaces(geometry.hole(hole), radius, seed);
    this.#places = new Map(
      holesOf(geometry.width).map((hole, nth) => [hole, { known: [], more: placesIn(hole, nth) }]),
    );
    this.#draw(1);
  }

  #pile(hole: Hole): Stone[] {
    return this.#piles.get(hole) ?? [];
  }

  #all(): Stone[] {
    return [...this.#piles.values(), this.#hand].flat();
  }

  #wake(): void {
    if (this.#drawnAt !== undefined) return;
    this.#drawnAt = performance.now();
    const frame = (): void => {
      const [before, now] = [this.#drawnAt ?? 0, performance.now()];
      const isMoving = this.#draw(this.glides() ? 1 - Math.exp((before - now) / GLIDE_MILLISECONDS) : 1);
      this.#drawnAt = isMoving ? now : undefined;
      if (isMoving) requestAnimationFrame(frame);
    };
    requestAnimationFrame(frame);
  }

  /** Takes each stone `share` of the way to its place, and says whether any has further to go. */
  #draw(share: number): boolean {
    if (!this.#view) return false;
    const { geometry, context, radius, pictures } = this.#view;
    let isMoving = false;
    const approach = (stone: Stone, goal: Place): { look: number; at: Place } => {
      const { x, y, height } = stone.at ?? goal;
      const distance = Math.hypot(goal.x - x, goal.y - y) + radius * Math.abs(goal.height - height);
      const mix = (from: number, to: number): number => from + (to - from) * share;
      isMoving ||= distance > 0.3;
      stone.at = distance > 0.3 ? { x: mix(x, goal.x), y: mix(y, goal.y), height: mix(height, goal.height) } : goal;
      return { look: stone.look, at: stone.at };
    };

    const lying = [...this.#places].flatMap(([hole, { known, more }]) =>
      this.#pile(hole).map((stone, nth) => {
        known[nth] ??= more.next().value;
        return approach(stone, { ...known[nth], height: 0 });
      }),
    );
    const { x, y } = geometry.hole(this.#handOver);
    const held = this.#hand.map((stone, nth) => {
      const [out, angle] = [radius * Math.min(3, Math.sqrt(nth)), GOLDEN_ANGLE * nth];
      return approach(stone, { x: x + out * Math.cos(angle), y: y - 2 * radius + out * Math.sin(angle), height: 1 });
    });

    context.clearRect(0, 0, geometry.area.x, geometry.area.y);
    for (const { look, at } of [...lying, ...held]) {
      const [picture, reach] = [pictures[look], REACH * radius * (1 + 0.22 * at.height)];
      if (picture) context.drawImage(picture, at.x - reach, at.y - reach, 2 * reach, 2 * reach);
    }
    return isMoving;
  }
}
