// The dialogs: a new game, a position from a phone game, and the rules.

import { create, element, setText } from "./dom";
import { evenStart, type Game, OPPONENTS, type Rules, USUAL_RULES } from "./game";
import { type Hole, holesOf, numberOf, parsePosition, pitsOf, sideOf } from "./position";
import { count, levelName, rulesInWords } from "./words";

/** It rejects if the engine refuses the game. */
export type Begin = (game: Game) => Promise<void>;

const PRESETS: Record<string, { variant: string; capture: string; stones: number; starter: string }> = {
  mancala: { variant: "kalah", capture: "standard", stones: 4, starter: "S" },
  three: { variant: "kalah", capture: "opposite", stones: 3, starter: "toss" },
  avalanche: { variant: "avalanche", capture: "standard", stones: 4, starter: "S" },
  oware: { variant: "oware", capture: "standard", stones: 4, starter: "S" },
};
const PHONE_PITS = 6;

function field(form: HTMLFormElement, name: string): HTMLInputElement {
  return form.elements.namedItem(name) as HTMLInputElement;
}

/** Opens the dialog of `form`, which stays open with the cause if its game is refused. */
function ask(form: HTMLFormElement, chosen: () => Game, begin: Begin): void {
  const [dialog, fault] = [form.closest("dialog"), field(form, "fault")];
  fault.value = "";
  form.onsubmit = (event) => {
    event.preventDefault();
    begin(chosen()).then(
      () => dialog?.close(),
      (error: Error) => {
        fault.value = `That game can’t be played: ${error.message}.`;
      },
    );
  };
  dialog?.showModal();
}

export function askForGame(current: Game, begin: Begin): void {
  const form = element<HTMLFormElement>("new-form");
  const value = (name: string): string => field(form, name).value;
  const fill = (values: Record<string, string | number>): void => {
    for (const [name, each] of Object.entries(values)) field(form, name).value = String(each);
    field(form, "house").disabled = value("variant") === "oware";
    field(form, "capture").disabled = value("variant") !== "kalah";
  };
  const levels = OPPONENTS.filter((level) => level !== "phone");
  field(form, "opponent").replaceChildren(...levels.map((level) => new Option(levelName(level), level)));

  const { width, stones } = parsePosition(current.start);
  const isPhones = current.opponent === "phone";
  const each = isPhones ? 4 : Math.min(30, stones.get("S1") || 4);
  const { variant, capture } = current.rules;
  const preset = variant !== "kalah" ? variant : capture === "opposite" && each === 3 ? "three" : "mancala";
  fill({ ...current.rules, preset, pits: width, stones: each, opponent: isPhones ? "3" : current.opponent });
  form.onchange = ({ target }) => {
    if ((target as HTMLInputElement).name === "preset") fill({ ...USUAL_RULES, ...PRESETS[value("preset")], pits: 6 });
  };

  const chosen = (): Game => ({
    rules: Object.fromEntries(Object.keys(USUAL_RULES).map((name) => [name, value(name)])) as Rules,
    opponent: value("opponent"),
    start: evenStart(
      Number(value("pits")),
      Number(value("stones")),
      value("starter").replace("toss", Math.random() < 0.5 ? "S" : "N"),
    ),
    moves: [],
  });
  ask(form, chosen, begin);
}

/** The boxes lie as the holes do on a phone, and Tab or Space follows the stones: down your row, and up theirs. */
export function askForPosition(begin: Begin): void {
  const form = element<HTMLFormElement>("phone-form");
  const boxes = element("phone-board");
  const stonesIn = (hole: Hole): number => Number(field(form, hole).value);
  const showTotal = (): void => {
    const total = holesOf(PHONE_PITS).reduce((sum, hole) => sum + stonesIn(hole), 0);
    field(form, "total").value = Number.isInteger(total) ? `${count(total, "stone")} in all` : "";
  };
  if (boxes.childElementCount === 0) {
    boxes.append(...[...pitsOf("S", PHONE_PITS), "S", ...pitsOf("N", PHONE_PITS), "N"].map(boxFor));
  }
  form.oninput = showTotal;
  element("phone-copy").onclick = () => {
    for (const pit of pitsOf("S", PHONE_PITS)) field(form, `N${numberOf(pit)}`).value = field(form, pit).value;
    showTotal();
  };
  element("phone-usual").onclick = () => {
    for (const box of boxes.querySelectorAll("input")) box.value = box.defaultValue;
    showTotal();
  };
  showTotal();

  const chosen = (): Game => ({
    rules: { ...USUAL_RULES, variant: field(form, "variant").value },
    opponent: "phone",
    start: [...holesOf(PHONE_PITS).map(stonesIn), field(form, "mover").value].join("-"),
    moves: [],
  });
  ask(form, chosen, begin);
}

function boxFor(hole: Hole): HTMLInputElement {
  const [isMine, number] = [sideOf(hole) === "S", numberOf(hole)];
  const box = create("input", {
    name: hole,
    inputMode: "numeric",
    pattern: "\\s*\\d{1,3}\\s*",
    title: "A whole number of stones",
    required: true,
    autocomplete: "off",
    defaultValue: number ? "4" : "0",
    ariaLabel: `${isMine ? "My" : "Their"} ${number ? `pit ${number}` : "store"}`,
  });
  const row = isMine ? 1 + (number || PHONE_PITS + 1) : number ? PHONE_PITS + 2 - number : 1;
  box.style.gridArea = number ? `${row} / ${isMine ? 1 : 2}` : `${row} / 1 / auto / 3`;
  box.onfocus = () => box.select();
  // A phone's number pad has no Tab.
  box.onbeforeinput = (event) => {
    if (!/^[ ,.]$/.test(event.data ?? "")) return;
    event.preventDefault();
    (box.nextElementSibling as HTMLElement | null)?.focus();
  };
  return box;
}

export function showRules(game: Game, title: string): void {
  setText(element("rules-title"), title);
  element("rules").replaceChildren(...rulesInWords(game.rules).map((textContent) => create("li", { textContent })));
  element<HTMLDialogElement>("help-dialog").showModal();
}
