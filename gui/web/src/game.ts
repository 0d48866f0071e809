// A game, and the one text in which both a link and the browser's storage hold it.

/** The engine's options that choose the rules, each with its default. */
export const USUAL_RULES = {
  variant: "kalah",
  capture: "standard",
  leftovers: "owner",
  ending: "either",
  pie: "false",
};
export type Rules = typeof USUAL_RULES;

/** Who plays North: the computer at a level, a second person, or someone whose moves are copied from a phone. */
export const OPPONENTS = ["beginner", ..."123456789", "maximum", "person", "phone"];

export interface Game {
  rules: Rules;
  opponent: string;
  /** A FEN. */
  start: string;
  moves: string[];
}

export const FIRST_GAME: Game = { rules: USUAL_RULES, opponent: "3", start: evenStart(6, 4, "S"), moves: [] };

const FORMAT = "1";
const MOST_CHARACTERS = 100_000;

/** A link or a saved game that can't be read. */
export class Damage extends Error {}

export function evenStart(pits: number, stones: number, mover: string): string {
  return [...Array<number>(2 * pits).fill(stones), 0, 0, mover].join("-");
}

export function isAgainstComputer(game: Game): boolean {
  return game.opponent !== "person" && game.opponent !== "phone";
}

/** The format comes last, so that a link that was cut short lacks it. */
export function write({ rules, opponent, start, moves }: Game): string {
  const unusual = Object.entries(rules).filter(([name, value]) => value !== USUAL_RULES[name as keyof Rules]);
  const fields = { ...Object.fromEntries(unusual), opponent, start, moves: moves.join("-"), format: FORMAT };
  return new URLSearchParams(fields).toString();
}

/** Checks only that each value is one word of the right shape. The engine judges the rules and the moves. */
export function read(text: string): Game {
  if (text.length > MOST_CHARACTERS) throw new Damage(`it is longer than ${MOST_CHARACTERS} characters`);
  const fields = new URLSearchParams(text);
  const take = (name: string, shape: RegExp, usual?: string): string => {
    const [value = usual, repeated] = fields.getAll(name);
    fields.delete(name);
    if (value === undefined) throw new Damage(`it has no “${name}”, and may have been cut short`);
    if (repeated !== undefined) throw new Damage(`it has “${name}” twice`);
    if (!shape.test(value)) throw new Damage(`“${name}” can’t be “${excerpt(value)}”`);
    return value;
  };

  // A link at the end of a sentence often takes the punctuation with it.
  if (Number.parseInt(take("format", /^\d+[.,;:!?)]*$/), 10) !== Number(FORMAT)) {
    throw new Damage("it is from a newer version of Sower");
  }
  const rules = Object.entries(USUAL_RULES).map(([name, usual]) => [name, take(name, /^[a-z]+$/, usual)]);
  const game = {
    rules: Object.fromEntries(rules) as Rules,
    opponent: take("opponent", new RegExp(`^(${OPPONENTS.join("|")})$`), FIRST_GAME.opponent),
    start: take("start", /^(\d+-)+[SN]$/),
    moves: take("moves", /^(([1-9]\d?|swap)(-([1-9]\d?|swap))*)?$/, "").match(/\w+/g) ?? [],
  };
  for (const name of fields.keys()) throw new Damage(`“${excerpt(name)}” is no part of a game`);
  return game;
}

function excerpt(text: string): string {
  return text.length > 40 ? `${text.slice(0, 40)}…` : text;
}
