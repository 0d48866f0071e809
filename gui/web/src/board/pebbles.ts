// How pebbles look, and where they come to rest in a hole.

import type { Point, Shape } from "./geometry";
import { contextFor, type Stops, seeded, TAU, withStops } from "./paint";

/** Ivory, jade, slate blue, amber and rose: each lit, plain and in shade. */
const COLOURS = [
  ["#f4efe4", "#ece3d0", "#7a7069"],
  ["#aed1c2", "#74b096", "#44594f"],
  ["#abc5e0", "#6f9bc9", "#415065"],
  ["#eed19e", "#e2b058", "#755933"],
  ["#e4b5b1", "#d07f78", "#6d4341"],
] as const;
/** Each colour lies at several angles. */
export const LOOKS = 4 * COLOURS.length;
/** How far a picture reaches from its pebble's centre, in radii. */
export const REACH = 1.7;

/** From one row of a close packing to the next, in diameters. */
const ROW = 0.866;

/** A crowded board has smaller pebbles. With four to a pit, eight lie side by side. */
export function pebbleRadius(pit: Shape, stonesPerPit: number): number {
  const fitting = (0.258 * Math.sqrt(pit.halfWidth * pit.halfHeight)) / Math.max(1, stonesPerPit / 4) ** 0.3;
  return Math.min(fitting, 0.45 * pit.radius);
}

export function paintPebble(look: number, radius: number): HTMLCanvasElement {
  const canvas = document.createElement("canvas");
  const context = contextFor(canvas, { x: 2 * REACH * radius, y: 2 * REACH * radius });
  context.scale(radius, radius);
  context.translate(REACH, REACH);
  const random = seeded(look);
  const [lit, plain, shaded] = COLOURS[look % COLOURS.length] ?? COLOURS[0];
  const glow = (x: number, y: number, reach: number, stops: Stops): void => {
    context.fillStyle = withStops(context.createRadialGradient(x, y, 0, x, y, reach), stops);
    context.fill();
  };

  context.rect(-REACH, -REACH, 2 * REACH, 2 * REACH);
  glow(0.08, 0.26, 1.3, [
    [0.55, "#0000008c"],
    [1, "#00000000"],
  ]);
  const oval = 1.03 + 0.09 * random();
  context.beginPath();
  context.ellipse(0, 0, oval, 1 / oval, TAU * random(), 0, TAU);
  glow(-0.26, -0.38, 1.55, [
    [0, lit],
    [0.45, plain],
    [1, shaded],
  ]);
  glow(0.3, 0.62, 0.55, [
    [0, `${lit}66`],
    [1, `${lit}00`],
  ]);
  glow(-0.3, -0.44, 0.32, [
    [0, "#ffffffd9"],
    [0.4, "#ffffff73"],
    [1, "#ffffff00"],
  ]);
  return canvas;
}

/**
 * The places in `hole` without end. The floor fills from the middle out, and each layer rests in the gaps of the one
 * below, so that no pebble hides another until the heap is high.
 */
export function* restingPlaces(hole: Shape, radius: number, seed: number): Generator<Point, never> {
  const random = seeded(seed);
  const [angle, pitch] = [TAU * random(), 1.98 * radius];
  const steps = Math.ceil(Math.max(hole.halfWidth, hole.halfHeight) / (ROW * pitch)) + 1;
  const beyondAxis = (offset: number, half: number): number => Math.max(0, Math.abs(offset) - half + hole.radius);
  const fits = ({ x, y }: Point): boolean =>
    Math.hypot(beyondAxis(x, hole.halfWidth), beyondAxis(y, hole.halfHeight)) <= hole.radius - 1.1 * radius;
  const height = ({ x, y }: Point): number => x ** 2 / hole.halfWidth + y ** 2 / hole.halfHeight;
  const jitter = (): number => 0.13 * radius * (2 * random() - 1);

  for (let layer = 0; ; layer++) {
    const places: Point[] = [];
    for (let row = -steps; row <= steps; row++) {
      for (let column = -steps; column <= steps; column++) {
        const x = (column + (row & 1) / 2 + ((layer + 1) % 2) / 2) * pitch;
        const y = (row + (layer % 3) / 3) * ROW * pitch;
        places.push({ x: x * Math.cos(angle) - y * Math.sin(angle), y: x * Math.sin(angle) + y * Math.cos(angle) });
      }
    }
    for (const { x, y } of places.filter(fits).sort((a, b) => height(a) - height(b))) {
      yield { x: hole.x + x + jitter(), y: hole.y + y + jitter() };
    }
  }
}
