// What the page says, on the screen and to screen readers.

import { type Game, isAgainstComputer, type Rules } from "./game";
import {
  captured,
  type Hole,
  has,
  landing,
  numberOf,
  type Position,
  parsePosition,
  pitsOf,
  SIDES,
  type Side,
  type Step,
  sideOf,
} from "./position";
import type { Standing, Value } from "./questions";

const GAME_NAMES: Record<string, string> = { kalah: "Mancala", avalanche: "Avalanche", oware: "Oware" };

export function count(number: number, thing: string): string {
  return `${number} ${thing}${number === 1 ? "" : "s"}`;
}

export function sideName(side: Side): string {
  return side === "S" ? "South" : "North";
}

export function holeName(hole: Hole): string {
  return `${sideName(sideOf(hole))} ${numberOf(hole) ? `pit ${numberOf(hole)}` : "store"}`;
}

export function levelName(level: string): string {
  return { beginner: "Beginner", maximum: "Maximum", person: "Another person" }[level] ?? `IQ ${level}`;
}

/** The subject of a sentence. */
function player(game: Game, side: Side): string {
  if (game.opponent === "person") return sideName(side);
  if (side === "S") return "You";
  return isAgainstComputer(game) ? "Sower" : "They";
}

export function nameplate(game: Game, side: Side): string {
  const name = player(game, side);
  return { Sower: `Sower, ${levelName(game.opponent)}`, They: "Them" }[name] ?? name;
}

export function gameName({ rules }: Game): string {
  return GAME_NAMES[rules.variant] ?? rules.variant;
}

export function boardSize(game: Game): string {
  const { width, stones } = parsePosition(game.start);
  const counts = new Set(SIDES.flatMap((side) => pitsOf(side, width)).map((pit) => stones.get(pit) ?? 0));
  const each = counts.size === 1 ? [...counts].map((each) => count(each, "stone")) : [];
  return [count(width, "pit"), ...each].join(", ");
}

export function headline(game: Game, { position, choices }: Standing): string {
  if (choices.size === 0) return result(game, position);
  const mover = player(game, position.mover);
  return { You: "Your turn", They: "Their turn", Sower: "Sower is playing" }[mover] ?? `${mover}’s turn`;
}

function result(game: Game, { stones }: Position): string {
  const [south = 0, north = 0] = SIDES.map((side) => stones.get(side));
  if (south === north) return `A draw, ${south} each`;
  const winner = player(game, south > north ? "S" : "N");
  const wins = winner === "You" || winner === "They" ? "win" : "wins";
  return `${winner} ${wins}, ${Math.max(south, north)} to ${Math.min(south, north)}`;
}

/** The last turn. `steps` are those of its last move, if that was seen. */
export function lastTurn(game: Game, { turns, choices, position }: Standing, steps: Step[] = []): string {
  const turn = turns.at(-1);
  if (!turn) return choices.size > 0 && (position.mover === "S" || !isAgainstComputer(game)) ? "Choose a pit." : "";
  const who = player(game, turn.side);
  if (turn.moves[0] === "swap") return `${who} swapped the rows.`;
  const pits = turn.moves.length > 6 ? ["…", ...turn.moves.slice(-5)] : turn.moves;
  const capture = captured(steps) > 0 ? ` and captured ${captured(steps)}` : "";
  return [
    `${who} sowed ${pits.length > 1 ? "pits" : "pit"} ${pits.join(", ")}${capture}.`,
    choices.size > 0 && turn.side === position.mover ? "A free turn!" : "",
    has(steps, "sweep") ? "The stones that were left went to the stores." : "",
  ]
    .join(" ")
    .trim();
}

/** What is special about a move, if anything is. */
export function gain(steps: Step[]): string | undefined {
  if (has(steps, "free")) return "Free turn";
  if (captured(steps) > 0) return `Captures ${captured(steps)}`;
  return has(steps, "end") ? "Ends the game" : undefined;
}

/** A hole's accessible name: its count first, and then all else that the board shows of it. */
export function holeLabel(hole: Hole, stones: number, steps?: Step[], value?: Value, isAdvised?: boolean): string {
  const end = steps && landing(steps);
  return [
    holeName(hole),
    count(stones, "stone"),
    end && `ends in ${holeName(end)}`,
    steps && gain(steps)?.toLowerCase(),
    value && `value ${value.isProven ? "" : "about "}${margin(value)}`,
    isAdvised && "best move",
  ]
    .filter(Boolean)
    .join(", ");
}

function margin({ stones }: Value): string {
  const size = Math.round(Math.abs(stones));
  return `${size === 0 ? "" : stones > 0 ? "+" : "−"}${size}`;
}

export function valueLabel(value: Value): string {
  return `${value.isProven ? "" : "≈"}${margin(value)}`;
}

export function prospect({ stones, isProven }: Value): string {
  const size = count(Math.abs(Math.round(stones)), "stone");
  if (!isProven)
    return Math.round(stones) === 0 ? "looks even" : `looks about ${size} ${stones > 0 ? "ahead" : "behind"}`;
  return stones === 0 ? "a proven draw" : `a proven ${stones > 0 ? "win" : "loss"} by ${size}`;
}

const CAPTURES: Record<string, string> = {
  standard: "End in an empty pit of yours to capture that stone and those opposite, if there are any.",
  opposite: "End in an empty pit of yours to capture the stones opposite. Your stone stays.",
  empty: "End in an empty pit of yours to capture that stone, and any that are opposite.",
  none: "There are no captures.",
};

const LEFTOVERS: Record<string, string> = {
  owner: "Each side then takes what is left in its own row.",
  finisher: "The side whose row is empty then takes what is left.",
  nobody: "What is left on the board doesn’t count.",
};

/** The rules in force, a sentence or two at a time. */
export function rulesInWords({ variant, capture, leftovers, ending, pie }: Rules): string[] {
  const sowing = "Choose one of your pits. Its stones are sown one by one, counter-clockwise";
  if (variant === "oware") {
    return [
      `${sowing}, skipping the stores and the pit that they came from.`,
      "If the last stone makes 2 or 3 in an opponent’s pit, you capture them, and any 2s and 3s just before it. A move that would take the whole row captures nothing.",
      "If the opponent’s row is empty, you must sow into it if you can.",
      "More than half of the stones wins. When there is no move, or a position repeats, each side takes its own row.",
    ];
  }
  const relay = "End in a pit that has stones, and you lift them all and sow on. An empty pit ends your turn.";
  return [
    `${sowing}, into your own store too but not the other.`,
    "End in your store to earn a free turn.",
    variant === "avalanche" ? relay : (CAPTURES[capture] ?? ""),
    `The game ends when ${ending === "mover" ? "the side to move has no stones" : "either row is empty"}. ${LEFTOVERS[leftovers]} The fuller store wins.`,
    ...(pie === "true"
      ? ["The first move earns no free turn, and the second player may answer it by swapping rows."]
      : []),
  ];
}
