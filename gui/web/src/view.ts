// Draws a state of the game: the words above the board, the marks on it, and the hint below.

import type { Board } from "./board/board";
import { create, element, setText } from "./dom";
import { isAgainstComputer } from "./game";
import type { Play, State } from "./play";
import type { Hole } from "./position";
import { boardSize, gameName, headline, lastTurn, nameplate, prospect, valueLabel } from "./words";

export function show(state: State, play: Play, board: Board): void {
  const { game, standing, phase, hint, values } = state;
  const isChoosing = phase === "choosing";
  const pitOf = (move: string): Hole => standing.position.mover + move;
  const byPit = <T>(byMove: Map<string, T>): Map<Hole, T> =>
    new Map(isChoosing ? [...byMove].map(([move, thing]) => [pitOf(move), thing]) : []);
  const advised = isChoosing && typeof hint === "object" ? hint.turn[hint.played] : undefined;
  const turn = standing.turns.at(-1);

  setText(element("game-name"), gameName(game));
  setText(element("board-size"), boardSize(game));
  setText(element("headline"), headline(game, standing));
  if (phase !== "sowing") setText(element("story"), lastTurn(game, standing, state.steps));
  board.mark({
    names: { S: nameplate(game, "S"), N: nameplate(game, "N") },
    mover: phase === "over" ? undefined : standing.position.mover,
    choices: byPit(standing.choices),
    values: byPit(values),
    lastTurn: turn && phase !== "sowing" ? turn.moves.map((move) => turn.side + move) : [],
    advised: advised && pitOf(advised),
  });

  const swapValue = values.get("swap");
  setText(element("swap"), `Swap Rows${swapValue ? ` (${valueLabel(swapValue)})` : ""}`);
  element("swap").hidden = !(isChoosing && standing.choices.has("swap"));
  element("again").hidden = phase !== "over";
  element("move-now").hidden = !(phase === "thinking" && isAgainstComputer(game) && game.opponent === "maximum");
  element("undo").ariaDisabled = String(!play.beforeLastMove());
  element("hint").ariaDisabled = String(!isChoosing);
  element("hint").ariaPressed = String(hint !== undefined);
  element("values").ariaPressed = String(play.showsValues);
  document.body.dataset.phase = phase;
  showHint(hint);
}

let shownHint: State["hint"];

/** The best turn as a numbered list, which is ticked off as its moves are played. */
function showHint(hint: State["hint"]): void {
  if (hint === shownHint) return;
  shownHint = hint;
  const { turn = [], played = 0, value } = typeof hint === "object" ? hint : {};
  const title = hint === "wanted" ? "Looking for the best turn…" : `Best turn${value ? `: ${prospect(value)}` : ""}`;
  setText(element("advice-title"), hint ? title : "");
  const items = turn.map((move, nth) =>
    create("li", {
      textContent: move === "swap" ? "Swap" : `Pit ${move}`,
      className: nth < played ? "played" : "",
      ariaCurrent: nth === played ? "step" : null,
    }),
  );
  element("advice-moves").replaceChildren(...items);
  element("advice-moves").hidden = items.length === 0;
  items[played]?.scrollIntoView({ block: "nearest", inline: "center" });
}

let noticeTimer: number | undefined;
const NOTICE_MILLISECONDS = 8000;

/** It goes away by itself, unless it `stays`. */
export function notify(text: string, options: { stays?: boolean; action?: [string, () => void] } = {}): void {
  const [notice, action] = [element("notice"), element("notice-action")];
  const dismiss = (): void => {
    notice.classList.remove("shown");
    setText(element("notice-text"), "");
  };
  const [label = "", act] = options.action ?? [];
  setText(element("notice-text"), text);
  setText(action, label);
  action.hidden = !act;
  action.onclick = () => {
    dismiss();
    act?.();
  };
  element("notice-close").onclick = dismiss;
  notice.classList.add("shown");
  clearTimeout(noticeTimer);
  if (!options.stays) noticeTimer = setTimeout(dismiss, NOTICE_MILLISECONDS);
}
