// Paints the empty board. The light falls from the top of the screen however the board is turned.

import { holesOf } from "../position";
import type { Geometry, Shape } from "./geometry";
import { type Context, type Stops, seeded, TAU, withStops } from "./paint";

const LIGHT = { top: "#a9713f", bottom: "#905a2f", edge: "#5e3619" };
const DARK = { top: "#7d5233", bottom: "#643e24", edge: "#3e2413" };
const FIBRES = 420;

const sheen = (alpha: number): string => `rgb(255 217 160 / ${alpha})`;
const shade = (alpha: number): string => `rgb(38 16 4 / ${alpha})`;

export function paintWood(context: Context, geometry: Geometry, isDark: boolean): void {
  const colours = isDark ? DARK : LIGHT;
  const board = geometry.board();
  const thickness = Math.max(3, 0.065 * geometry.unit);

  context.save();
  setShadow(context, "rgb(0 0 0 / 0.35)", Math.min(20, 3 * thickness), thickness);
  context.fillStyle = colours.edge;
  context.fill(outline(board, 0, thickness));
  context.restore();

  context.save();
  context.clip(outline(board));
  context.fillStyle = fall(context, board, [
    [0, colours.top],
    [1, colours.bottom],
  ]);
  context.fill(outline(board));
  paintGrain(context, geometry);
  context.strokeStyle = fall(context, board, [
    [0, sheen(0.13)],
    [0.4, sheen(0.03)],
    [1, shade(0.07)],
  ]);
  for (let step = 1; step <= 5; step++) {
    context.lineWidth = 0.36 * step * thickness;
    context.stroke(outline(board));
  }
  context.restore();

  for (const hole of holesOf(geometry.width)) paintHollow(context, geometry.hole(hole), geometry.unit);
}

/** Fibres run the length of the board. They all follow one slow wave, so they bend together as growth rings do. */
function paintGrain(context: Context, geometry: Geometry): void {
  const { halfLength, halfBreadth } = geometry;
  const random = seeded(7);
  for (let fibre = 0; fibre < FIBRES; fibre++) {
    const [across, middle, span, ripple] = [
      2.4 * random() - 1.2,
      2 * random() - 1,
      0.5 + 1.5 * random(),
      TAU * random(),
    ];
    const [girth, strength] = fibre % 14 === 0 ? [0.09, 0.085] : [0.008, 0.2];
    const [swell, alpha] = [girth * (0.3 + random()), strength * (0.2 + 0.8 * random())];
    context.fillStyle = fibre % 3 === 0 ? sheen(0.7 * alpha) : shade(alpha);
    context.beginPath();
    // Out along one edge and back along the other, tapering to nothing at both ends.
    for (let step = -48; step < 48; step++) {
      const share = Math.abs(step) / 24 - 1;
      const along = (middle + span * share) * halfLength;
      const run = along / halfBreadth;
      const wave =
        0.07 * Math.sin(0.9 * run + 1.9 * across + 0.6) +
        0.03 * Math.sin(2.1 * run - 2.7 * across) +
        0.003 * Math.sin(7 * run + ripple);
      const { x, y } = geometry.point(along, (across + wave + (step < 0 ? swell * (1 - share ** 2) : 0)) * halfBreadth);
      context.lineTo(x, y);
    }
    context.fill();
  }
}

function paintHollow(context: Context, shape: Shape, unit: number): void {
  const lip = Math.max(1, 0.022 * unit);
  context.lineWidth = lip;
  context.strokeStyle = fall(context, shape, [
    [0, shade(0.3)],
    [0.5, sheen(0.08)],
    [1, sheen(0.5)],
  ]);
  context.stroke(outline(shape, lip / 2));

  context.save();
  context.clip(outline(shape));
  context.fillStyle = shade(0.4);
  context.fill(outline(shape));
  // The wood around the hole lies outside the clip, and only the shadow and the light that it casts are seen.
  const surround = outline(shape, unit);
  surround.addPath(outline(shape, 1));
  context.fillStyle = "#000";
  setShadow(context, shade(0.8), 0.2 * unit, 0.09 * unit);
  context.fill(surround, "evenodd");
  setShadow(context, sheen(0.13), 0.1 * unit, -0.08 * unit);
  context.fill(surround, "evenodd");
  context.restore();
}

function outline({ x, y, halfWidth, halfHeight, radius }: Shape, growth = 0, drop = 0): Path2D {
  const [across, down] = [halfWidth + growth, halfHeight + growth];
  const path = new Path2D();
  path.roundRect(x - across, y - down + drop, 2 * across, 2 * down, radius + growth);
  return path;
}

/** A gradient from the top of `shape` to its bottom. */
function fall(context: Context, { y, halfHeight }: Shape, stops: Stops): CanvasGradient {
  return withStops(context.createLinearGradient(0, y - halfHeight, 0, y + halfHeight), stops);
}

/** A canvas measures shadows in the screen's pixels, whatever its scale. */
function setShadow(context: Context, colour: string, blur: number, drop: number): void {
  context.shadowColor = colour;
  context.shadowBlur = blur * devicePixelRatio;
  context.shadowOffsetY = drop * devicePixelRatio;
}
