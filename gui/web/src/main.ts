// Joins the model to the browser: tells it what happens, carries out its orders, and shows its view.

import loadModel, { Page } from "../bindings/sower_page.js";
import { fetchData, fetchLanguage, textOf } from "./data";
import { focus, show } from "./elements";
import { Engines } from "./engines";
import { obey } from "./keys";
import type { Input, Orders } from "./messages";
import { keepPage } from "./offline";
import { hasServer, Socket } from "./socket";
import { play, prepare } from "./sound";
import { earlierGames, Storage } from "./storage";

const MILLISECONDS_A_DAY = 24 * 60 * 60 * 1000;
const SMALL_PIXELS = 500;
const USUAL_TEXT_PIXELS = 16;
const MEDIA = ["color-scheme: dark", "contrast: more", "reduced-motion: no-preference"].map((wish) =>
  matchMedia(`(prefers-${wish})`),
);

const storage = new Storage();
const [files, language] = await Promise.all([
  storage.readAll(),
  fetchLanguage(),
  loadModel({ module_or_path: "model.wasm" }),
]);
const page = new Page(JSON.stringify(files), language, Math.random() * 2 ** 53, location.href);
const engines = new Engines(tell);
const socket = new Socket(tell);
const transact = storage.serve(
  (news) => change(() => JSON.parse(page.transact(JSON.stringify(news), Date.now()))),
  (stored) => tell({ stored }),
);
let update = (): void => {};
let hasAskedToPersist = false;
let isFrameDue = false;
/** The view that is in the document, and whether the model has changed since. */
let [shown, isStale] = ["", true];

const carryOut: { [Kind in keyof Orders]: (order: Orders[Kind]) => unknown } = {
  say: ([engine, lines]) => engines.say(engine, lines),
  endEngine: (engine) => engines.end(engine),
  wait: ([elapsed, milliseconds]) => setTimeout(() => tell({ elapsed }), milliseconds),
  sound: play,
  copy,
  share: (url) => navigator.share(url.startsWith("http") ? { url } : { text: url }).catch(() => {}),
  findServer: async () => (await hasServer()) && tell("serverFound"),
  openSocket: ([number, url]) => socket.open(number, url),
  sendOnSocket: (text) => socket.send(text),
  closeSocket: () => socket.close(),
  paste: async () => tell({ pasted: (await navigator.clipboard?.readText().catch(() => null)) ?? null }),
  chooseFile: (isImport) => {
    const chooser = Object.assign(document.createElement("input"), { type: "file" });
    chooser.onchange = () => open(chooser.files?.[0], isImport);
    chooser.click();
  },
  download: ([download, text]) => {
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },
  fetchPuzzles: async () => {
    const puzzles = await fetchData("coach/puzzles.jsonl").then(
      (file) => file.text(),
      () => null,
    );
    tell({ puzzles });
  },
  transact,
  persist: () => {
    if (!hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
    hasAskedToPersist = true;
  },
  focus,
  update: () => onceSaved(update),
};

async function onceSaved(leave: () => void): Promise<void> {
  await transact();
  if (!page.has_unwritten_changes()) leave();
}

function copy(text: string): void {
  if (navigator.clipboard) return void navigator.clipboard.writeText(text).catch(() => {});
  // A page from a server at home has no HTTPS, and so only the old way to copy.
  const fill = (event: ClipboardEvent): void => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  addEventListener("copy", fill);
  document.execCommand("copy");
  removeEventListener("copy", fill);
}

async function open(file: File | undefined, isImport: boolean): Promise<void> {
  if (file) tell({ file: [file.name, await textOf(file).catch(() => null), isImport] });
}

function tell(input: Input): void {
  change(() => page.hear(JSON.stringify(input)));
}

/** Every call that may change the model is made through this. */
function change<T>(call: () => T): T {
  const now = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000);
  const date = now.toISOString().slice(0, 10).replaceAll("-", ".");
  page.hear(JSON.stringify({ today: [date, Math.floor(now.getTime() / MILLISECONDS_A_DAY)] } satisfies Input));
  const result = call();
  const orders = (JSON.parse(page.orders()) as Partial<Orders>[]).flatMap(Object.entries);
  isStale = true;
  if (orders.some(([kind]) => kind === "focus")) refresh();
  for (const [kind, order] of orders) carryOut[kind as keyof Orders](order as never);
  askForFrame();
  return result;
}

/** What the player does is shown at once. All else waits for the next frame. */
function act<T>(call: () => T): T {
  const result = change(call);
  refresh();
  return result;
}

function refresh(): void {
  const old = shown;
  if (isStale) shown = page.view();
  isStale = false;
  if (shown !== old) show(JSON.parse(shown), (handler, value) => act(() => page.act(handler, value)));
}

function askForFrame(): void {
  if (!isFrameDue) requestAnimationFrame(paint);
  isFrameDue = true;
}

function paint(): void {
  isFrameDue = false;
  refresh();
  if (page.paint([...document.querySelectorAll<HTMLCanvasElement>(".layers canvas")])) askForFrame();
  for (const canvas of document.querySelectorAll<HTMLCanvasElement>("[data-picture]")) {
    const { clientWidth, clientHeight, dataset } = canvas;
    const look = [dataset.look, clientWidth, clientHeight, ...MEDIA.map(({ matches }) => matches)].join();
    if (dataset.painted !== look) page.paint_picture(canvas, Number(dataset.picture), clientWidth, clientHeight);
    dataset.painted = look;
  }
}

function measure(): void {
  const { clientWidth: width = 0, clientHeight: height = 0 } = document.querySelector(".board") ?? {};
  const [isDark = false, isHighContrast = false, allowsMotion = false] = MEDIA.map(({ matches }) => matches);
  const textScale = Number.parseFloat(getComputedStyle(document.body).fontSize) / USUAL_TEXT_PIXELS;
  const isSmall = Math.min(innerWidth, innerHeight) < SMALL_PIXELS;
  // A finer canvas looks no better, and takes longer to paint.
  const pixelRatio = Math.min(devicePixelRatio, 2);
  const canShare = "share" in navigator;
  tell({ screen: { width, height, pixelRatio, textScale, isDark, isHighContrast, allowsMotion, isSmall, canShare } });
}

/** The link is then dropped from the address, or a reload would open it again. */
function followLink(): void {
  const link = location.hash && location.href;
  history.replaceState(null, "", location.pathname + location.search);
  if (link) act(() => tell({ link }));
}

document.getElementById("page")?.replaceChildren();
refresh();
measure();
for (const earlierGame of earlierGames()) tell({ earlierGame });
followLink();
refresh();

requestAnimationFrame(() => setTimeout(prepare));
new ResizeObserver(measure).observe(document.querySelector(".board") as Element);
for (const wish of MEDIA) wish.onchange = measure;
let pressed: EventTarget | null;
addEventListener("pointerdown", ({ target }) => {
  pressed = target;
  document.body.classList.remove("keyed");
});
addEventListener("hashchange", followLink);
addEventListener("keydown", () => document.body.classList.add("keyed"));
addEventListener("online", () => tell("online"));
addEventListener("keydown", (event) => obey(event, (keys) => act(() => page.press(keys))) && event.preventDefault());
addEventListener("beforeunload", (event) => page.has_unwritten_changes() && event.preventDefault());
addEventListener(
  "focusin",
  ({ target }) => target instanceof HTMLInputElement && target.matches(".count, [readonly]") && target.select(),
);
addEventListener(
  "click",
  ({ target }) => {
    // A selection that is dragged out of a field also ends in a click on the dialog.
    if (target instanceof HTMLDialogElement && target === pressed) target.close();
    if ((target as Element).matches("[data-copy]"))
      copy(document.querySelector<HTMLInputElement>("[data-link]")?.value ?? "");
  },
  { capture: true },
);
addEventListener("paste", ({ target, clipboardData }) => {
  if (!(target as Element).closest("input, textarea, dialog")) tell({ pasted: clipboardData?.getData("text") || null });
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  open(event.dataTransfer?.files[0], false);
});
keepPage(
  (change) => {
    update = change;
    tell("newVersion");
  },
  () => onceSaved(() => location.reload()),
);
