// The keyboard. The model says what each shortcut means.

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** As `aria-keyshortcuts` writes it. */
function nameOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const isCommand = ctrlKey || metaKey;
  const modifiers = [isCommand && "Control", altKey && "Alt", isCommand && shiftKey && "Shift"];
  return [...modifiers.filter(Boolean), key.length === 1 ? key.toLowerCase() : key].join("+");
}

/** The nearest hole that lies that way. */
function neighbour(from: Element, [right, down]: [number, number]): HTMLElement | undefined {
  const centre = (element: Element): DOMPoint => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return new DOMPoint(x + width / 2, y + height / 2);
  };
  const distance = (hole: Element): number => {
    const [x, y] = [centre(hole).x - centre(from).x, centre(hole).y - centre(from).y];
    const along = x * right + y * down;
    return along > 1 ? along + 2 * Math.abs(x * down + y * right) : Number.POSITIVE_INFINITY;
  };
  const holes = [...document.querySelectorAll<HTMLElement>(".hole")].filter((hole) => Number.isFinite(distance(hole)));
  return holes.sort((one, other) => distance(one) - distance(other))[0];
}

/** Says whether the key has been used. `press` gives a shortcut to the model. */
export function obey(event: KeyboardEvent, press: (keys: string) => boolean): boolean {
  const [target, name] = [event.target as HTMLElement, nameOf(event)];
  const [arrow, dialog] = [ARROWS[name], document.querySelector("dialog[open]")];
  if (dialog) {
    const submits = name === "Enter" && target.matches("input");
    if (submits) dialog.querySelector<HTMLElement>("[data-default]")?.click();
    return submits;
  }
  if (target.matches(".count") && [" ", ",", "Enter"].includes(name)) {
    (target.nextElementSibling as HTMLElement | null)?.focus();
  } else if (arrow && target.matches(".hole")) {
    neighbour(target, arrow)?.focus();
  } else {
    const isTyped = target.matches("input, textarea, select") && !["Escape", "Control+Enter"].includes(name);
    return !isTyped && (!event.repeat || name.includes("Arrow")) && press(name);
  }
  return true;
}
