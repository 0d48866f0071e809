// Where everything lies, in CSS pixels from the corner of the board's area.

import { type Hole, numberOf, type Side, sideOf } from "../position";

export interface Point {
  x: number;
  y: number;
}

/** A rectangle with fully or partly rounded corners, by its centre. */
export interface Shape extends Point {
  halfWidth: number;
  halfHeight: number;
  radius: number;
}

/** The length of the board at each end that a store takes, in pits. */
const STORE = 1.36;
/** The room beside the board for keys and values, and at its ends for the players' names. */
const MARGIN = { beside: 40, uprightBeside: 54, uprightEnds: 34 };
const LARGEST_PIT = 150;

/**
 * Lying down, South's row runs to the right along the bottom. Upright, as in phone games, it runs down the left.
 * `along` is toward South's store and `across` is toward South's row, both from the centre.
 */
export class Geometry {
  readonly isUpright: boolean;
  /** From one pit to the next. */
  readonly unit: number;
  readonly fontSize: number;
  readonly halfLength: number;
  readonly halfBreadth: number;
  /** The strip at each edge that holds the counts. */
  readonly #band: number;
  /** How far a pit reaches across the board. On a narrow screen or a long board, pits are ovals. */
  readonly #pitBreadth: number;

  constructor(
    readonly width: number,
    readonly area: Point,
  ) {
    const units = width + 2 * STORE;
    this.isUpright = area.y > 1.05 * area.x;
    const [length, breadth] = this.isUpright
      ? [area.y - 2 * MARGIN.uprightEnds, area.x - 2 * MARGIN.uprightBeside]
      : [area.x - 24, area.y - 2 * MARGIN.beside];
    this.unit = Math.max(12, Math.min(length / units, breadth / 3, LARGEST_PIT));
    this.fontSize = Math.max(Math.min(17, 0.62 * this.unit), 0.23 * this.unit);
    this.#band = Math.max(0.4 * this.unit, (this.isUpright ? 2.1 : 1.5) * this.fontSize);
    const room = breadth / 2 - this.#band - 0.11 * this.unit;
    this.#pitBreadth = Math.max(0.6 * this.unit, Math.min(room, Math.max(0.9 * this.unit, 88)));
    this.halfLength = (units * this.unit) / 2;
    this.halfBreadth = this.#band + this.#pitBreadth + 0.11 * this.unit;
  }

  point(along: number, across: number): Point {
    const [x, y] = this.isUpright ? [-across, along] : [along, across];
    return { x: this.area.x / 2 + x, y: this.area.y / 2 + y };
  }

  board(): Shape {
    return this.#shape(0, 0, this.halfLength, this.halfBreadth, Math.min(0.5 * this.unit, 0.5 * this.halfBreadth));
  }

  /** A store is set off toward its owner's row, which leaves room for its count at the other end. */
  hole(hole: Hole): Shape {
    const sign = signOf(sideOf(hole));
    if (numberOf(hole) === 0) {
      const [half, offset] = [this.halfBreadth - 0.2 * this.unit - this.#storeBand / 2, this.#storeBand / 2];
      return this.#shape(this.#along(hole), sign * offset, 0.5 * this.unit, half);
    }
    const across = sign * (0.11 * this.unit + this.#pitBreadth / 2);
    return this.#shape(this.#along(hole), across, 0.45 * this.unit, this.#pitBreadth / 2);
  }

  count(hole: Hole): Point {
    const across =
      numberOf(hole) === 0
        ? this.#storeBand / 2 + 0.12 * this.unit - this.halfBreadth
        : this.halfBreadth - this.#band / 2;
    return this.point(this.#along(hole), signOf(sideOf(hole)) * across);
  }

  /** Beside the board, for a pit's key or its value. */
  tag(hole: Hole): Point {
    return this.point(this.#along(hole), signOf(sideOf(hole)) * (this.halfBreadth + (this.isUpright ? 27 : 23)));
  }

  /** By the side's store. `anchor` is how much of the name lies to the left of the point. */
  nameplate(side: Side): Point & { anchor: number } {
    const sign = signOf(side);
    if (this.isUpright) return { ...this.point(sign * (this.halfLength + 19), 0), anchor: 0.5 };
    return { ...this.point(sign * this.halfLength, sign * (this.halfBreadth + 23)), anchor: side === "S" ? 1 : 0 };
  }

  get #storeBand(): number {
    return 1.25 * this.#band;
  }

  #along(hole: Hole): number {
    const pits = numberOf(hole) === 0 ? this.width / 2 + 0.66 : numberOf(hole) - (this.width + 1) / 2;
    return signOf(sideOf(hole)) * pits * this.unit;
  }

  #shape(along: number, across: number, length: number, breadth: number, radius = Math.min(length, breadth)): Shape {
    const [halfWidth, halfHeight] = this.isUpright ? [breadth, length] : [length, breadth];
    return { ...this.point(along, across), halfWidth, halfHeight, radius };
  }
}

function signOf(side: Side): number {
  return side === "S" ? 1 : -1;
}
