// Positions and steps as the protocol writes them. The page knows no rules: the engine says what every move does.

export type Side = "S" | "N";
/** A store is `S` or `N`, and a pit adds its number: `S3`. */
export type Hole = string;

export interface Position {
  width: number;
  stones: Map<Hole, number>;
  mover: Side;
}

export type Step =
  | { kind: "lift"; from: Hole; stones: number }
  | { kind: "drop"; into: Hole }
  | { kind: "capture" | "sweep"; from: Hole; stones: number; into: Hole }
  | { kind: "swap" | "free" | "end" };

export const SIDES: Side[] = ["S", "N"];

export function opponent(side: Side): Side {
  return side === "S" ? "N" : "S";
}

export function pitsOf(side: Side, width: number): Hole[] {
  return Array.from({ length: width }, (_, index) => `${side}${index + 1}`);
}

/** In the order of a FEN. */
export function holesOf(width: number): Hole[] {
  return [...pitsOf("S", width), ...pitsOf("N", width), "S", "N"];
}

export function sideOf(hole: Hole): Side {
  return hole.startsWith("S") ? "S" : "N";
}

/** A store's is 0. */
export function numberOf(hole: Hole): number {
  return Number(hole.slice(1));
}

export function parsePosition(fen: string): Position {
  const fields = fen.split("-");
  const width = (fields.length - 3) / 2;
  const stones = new Map(holesOf(width).map((hole, index) => [hole, Number(fields[index])]));
  return { width, stones, mover: fields.at(-1) === "S" ? "S" : "N" };
}

/** Reads the answer to `query steps`. */
export function parseSteps(text: string): Step[] {
  return text.split(", ").flatMap((step): Step[] => {
    const [kind, hole = "", stones, into = ""] = step.split(" ");
    switch (kind) {
      case "lift":
        return [{ kind, from: hole, stones: Number(stones) }];
      case "drop":
        return [{ kind, into: hole }];
      case "capture":
      case "sweep":
        return [{ kind, from: hole, stones: Number(stones), into }];
      case "swap":
      case "free":
      case "end":
        return [{ kind }];
      default:
        return [];
    }
  });
}

/** Where the last stone falls. */
export function landing(steps: Step[]): Hole | undefined {
  return steps.findLast((step) => step.kind === "drop")?.into;
}

export function captured(steps: Step[]): number {
  return steps.reduce((total, step) => total + (step.kind === "capture" ? step.stones : 0), 0);
}

export function has(steps: Step[], kind: Step["kind"]): boolean {
  return steps.some((step) => step.kind === kind);
}
