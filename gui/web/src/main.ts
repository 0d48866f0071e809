// Starts the page, and ties its buttons and keys to the game.

import { type Engine, Refusal, start } from "sower-engine";
import { Board } from "./board/board";
import { askForGame, askForPosition, showRules } from "./dialogs";
import { element, setText } from "./dom";
import { Damage, FIRST_GAME, type Game, read, write } from "./game";
import { keepFile, keepPage } from "./offline";
import { Play } from "./play";
import { numberOf, sideOf } from "./position";
import { load, save } from "./storage";
import { notify, show } from "./view";
import { gameName } from "./words";

const KEYS: Record<string, string> = {
  n: "new",
  u: "undo",
  h: "hint",
  v: "values",
  p: "phone",
  s: "swap",
  "?": "help",
};

/** In MB. A phone's browser closes a tab that takes much more. */
const TABLE_CACHE = 64;

class Page {
  readonly #board = new Board((pit) => {
    if (sideOf(pit) === this.#play.state?.standing.position.mover) this.#choose(String(numberOf(pit)));
    else this.#hurry();
  });
  readonly #play: Play;
  #hasWarnedOfStorage = false;

  constructor(private readonly engine: Engine) {
    this.#play = new Play(engine, {
      arrange: (position) => this.#board.arrange(position),
      sow: (steps, signal, marked) => this.#board.sow(steps, signal, marked),
      show: (state) => {
        if (state.phase === "choosing" || state.phase === "over") this.#board.isHurried = false;
        show(state, this.#play, this.#board);
      },
      save: (game) => this.#save(game),
      complain: (error, retry) => this.#complain(error, retry),
      notify,
    });
    this.#play.showsValues = load("values") === "true";
  }

  async start(): Promise<void> {
    await this.engine.ask(`setoption tablecache ${TABLE_CACHE}`);
    const saved = load("game");
    await this.#openText(saved ?? write(FIRST_GAME)).catch((error: Error) => {
      save("damaged", saved ?? "");
      notify(`The saved game can’t be read, so here is a new one: ${error.message}.`, { stays: true });
      return this.#play.open(FIRST_GAME);
    });
    this.#bindButtons();
    addEventListener("keydown", (event) => this.#press(event));
    addEventListener("hashchange", () => this.#followLink());
    addEventListener("online", () => this.#play.resume());
    await this.#followLink();
  }

  get #game(): Game {
    return this.#play.state?.game ?? FIRST_GAME;
  }

  async #openText(text: string): Promise<void> {
    await this.#play.open(read(text));
  }

  /** The link is then dropped from the address, or a reload would undo the moves made since. */
  async #followLink(): Promise<void> {
    const text = location.hash.slice(1);
    if (!text) return;
    history.replaceState(null, "", location.pathname + location.search);
    try {
      await this.#begin(read(text));
    } catch (error) {
      if (!(error instanceof Damage || error instanceof Refusal)) throw error;
      notify(`This link is damaged: ${error.message}. Your own game is as you left it.`, { stays: true });
    }
  }

  /** Sets the present game aside for `game`. */
  async #begin(game: Game): Promise<void> {
    const [before, wasOver] = [this.#game, this.#play.state?.phase === "over"];
    await this.#play.open(game);
    if (before.moves.length > 0 && write(before) !== write(game)) {
      save("replaced", write(before));
      if (!wasOver) notify("Your game was set aside.", { action: ["Bring It Back", () => this.#bringBack()] });
    }
  }

  async #bringBack(): Promise<void> {
    try {
      await this.#begin(read(load("replaced") ?? ""));
    } catch {
      notify("The game that was set aside can’t be read.");
    }
  }

  #bindButtons(): void {
    const [play, begin] = [this.#play, (game: Game): Promise<void> => this.#begin(game)];
    const actions: Record<string, () => void> = {
      new: () => askForGame(this.#game, begin),
      again: () => begin({ ...this.#game, moves: [] }),
      undo: () => play.takeBack(),
      hint: () => play.toggleHint(),
      values: () => {
        play.toggleValues();
        save("values", String(play.showsValues));
      },
      swap: () => this.#choose("swap"),
      "move-now": () => this.engine.send("stop"),
      more: () => {
        element("back").hidden = load("replaced") === undefined;
        element<HTMLDialogElement>("menu").showModal();
      },
      phone: () => askForPosition(begin),
      share: () => this.#share(),
      back: () => this.#bringBack(),
      help: () => showRules(this.#game, gameName(this.#game)),
    };
    for (const [id, act] of Object.entries(actions)) {
      element(id).onclick = () => {
        element(id).closest("dialog")?.close();
        // These go away once they are pressed, and would take the keyboard's place with them.
        if (element("below").contains(element(id))) this.#board.focus();
        act();
      };
    }
    for (const dialog of document.querySelectorAll("dialog")) {
      for (const button of dialog.querySelectorAll<HTMLElement>(".close")) button.onclick = () => dialog.close();
    }
    element("menu").onclick = ({ target }) => target instanceof HTMLDialogElement && target.close();
    element("stones").onclick = () => this.#hurry();
  }

  #press(event: KeyboardEvent): void {
    if (document.querySelector("dialog[open]") || event.altKey || event.repeat) return;
    const key = event.key.toLowerCase();
    const isCommand = event.ctrlKey || event.metaKey;
    const button = isCommand ? key === "z" && !event.shiftKey && "undo" : KEYS[key];
    if (button) element(button).click();
    else if (!isCommand && /^\d$/.test(key)) this.#choose(key === "0" ? "10" : key);
    else return;
    event.preventDefault();
  }

  #choose(move: string): void {
    if (!this.#play.choose(move)) this.#hurry();
  }

  /** Input during an animation finishes it, and plays nothing. */
  #hurry(): void {
    this.#board.isHurried ||= this.#play.state?.phase === "sowing";
  }

  #share(): void {
    const box = element<HTMLInputElement>("link");
    box.value = new URL(`#${write(this.#game)}`, location.href).href;
    element<HTMLDialogElement>("link-dialog").showModal();
    box.select();
    setText(element("link-note"), "Whoever opens it gets the game as it stands.");
    navigator.clipboard?.writeText(box.value).then(
      () => setText(element("link-note"), "Copied. Whoever opens it gets the game as it stands."),
      () => {},
    );
  }

  #save(game: Game): void {
    if (save("game", write(game)) || this.#hasWarnedOfStorage) return;
    this.#hasWarnedOfStorage = true;
    notify("This browser isn’t saving the game. A link to it, from the menu, will keep it.");
  }

  #complain(error: unknown, retry = (): void => this.#play.resume()): void {
    // The engine refuses a search only for want of its data, and the cause then has an address in it.
    if (error instanceof Refusal) {
      const cause = navigator.onLine ? "couldn’t be downloaded" : "can’t be downloaded while you are offline";
      notify(`The data for this board ${cause}.`, { action: ["Try Again", retry] });
    } else {
      // An engine that has failed needs a new start, and the game is saved.
      notify("Sower’s engine has stopped.", { stays: true, action: ["Reload", () => location.reload()] });
    }
  }
}

try {
  await new Page(await start({ onFetch: keepFile })).start();
  keepPage((update) => notify("A new version of Sower is ready.", { stays: true, action: ["Reload", update] }));
} catch (error) {
  setText(element("headline"), "Sower can’t start");
  setText(element("story"), error instanceof Error ? error.message : String(error));
}
element("main").ariaBusy = "false";
