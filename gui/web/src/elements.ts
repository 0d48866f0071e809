// Puts the model's tree of elements in the document, and does for them what only the browser can.

import { type ComponentChild, h, render } from "preact";
import type { Tree } from "./messages";

type Act = (handler: number, value: string) => void;

function listeners(event: string, act: (value: string) => void): object {
  const value = ({ currentTarget }: Event): void => act((currentTarget as HTMLInputElement).value);
  switch (event) {
    case "click":
      return {
        onClick: ({ detail, offsetX, currentTarget }: MouseEvent) =>
          act(`${detail} ${offsetX} ${(currentTarget as Element).clientWidth}`),
      };
    case "attend":
      return {
        onPointerEnter: ({ pointerType }: PointerEvent) => pointerType === "mouse" && act("true"),
        onPointerLeave: () => act("false"),
        onKeyUp: ({ key }: KeyboardEvent) => /^(Tab|Arrow)/.test(key) && act("true"),
        // An element that is removed loses the focus in the middle of a render.
        onBlur: ({ relatedTarget }: FocusEvent) => relatedTarget && act("false"),
      };
    case "close":
      // `close` comes late, and alone if the browser has closed the dialog without asking.
      return { onCancel: () => act(""), onClose: ({ target }: Event) => (target as Element).isConnected && act("") };
    default:
      return { [`on${event}`]: value };
  }
}

function element(tree: Tree, act: Act): ComponentChild {
  if (!Array.isArray(tree)) return tree;
  const [tag, attributes, handlers, children] = tree;
  const events = Object.entries(handlers).map(([event, number]) => listeners(event, (value) => act(number, value)));
  return h(tag, Object.assign({}, attributes, ...events), ...children.map((child) => element(child, act)));
}

function all<T extends HTMLElement>(selector: string): NodeListOf<T> {
  return document.querySelectorAll<T>(selector);
}

/** The elements that have had the focus or been scrolled to for what they now are. */
let noticed = new Set<HTMLElement>();

export function show(tree: Tree, act: Act): void {
  const hadFocus = document.activeElement !== document.body;
  render(element(tree, act), document.getElementById("page") as HTMLElement);
  for (const field of all<HTMLInputElement>("[data-value]")) {
    if ((field !== document.activeElement || !document.hasFocus()) && field.value.trim() !== field.dataset.value)
      field.value = field.dataset.value ?? "";
  }
  for (const field of all<HTMLInputElement>("[data-link]"))
    field.value = new URL(`#${field.dataset.link}`, location.href).href;
  for (const dialog of all<HTMLDialogElement>("dialog:not([open])")) dialog.showModal();
  const noticeable = new Set(all("[aria-current=true], [data-focus], [data-see]"));
  for (const fresh of [...noticeable].filter((element) => !noticed.has(element))) {
    if ("focus" in fresh.dataset) fresh.focus();
    else fresh.scrollIntoView({ block: "nearest" });
  }
  noticed = noticeable;
  if (hadFocus && document.activeElement === document.body) focus("[data-first]");
}

export function focus(selector: string): void {
  const [inDialog] = [...all("dialog[open] [autofocus]"), ...all("dialog[open] .list")];
  (inDialog ?? all(selector)[0])?.focus({ preventScroll: true });
}
