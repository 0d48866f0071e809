import type { Point } from "./geometry";

export type Context = CanvasRenderingContext2D;
export type Stops = [offset: number, colour: string][];

export const TAU = 2 * Math.PI;

/** Sizes `canvas` to the screen's own resolution, and gives a context that counts in CSS pixels. */
export function contextFor(canvas: HTMLCanvasElement, size: Point): Context {
  canvas.width = Math.max(1, Math.round(size.x * devicePixelRatio));
  canvas.height = Math.max(1, Math.round(size.y * devicePixelRatio));
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser can’t draw the board");
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

export function withStops(gradient: CanvasGradient, stops: Stops): CanvasGradient {
  for (const [offset, colour] of stops) gradient.addColorStop(offset, colour);
  return gradient;
}

/** Numbers from 0 to 1 that are the same for the same seed (the generator is Mulberry32). */
export function seeded(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}
