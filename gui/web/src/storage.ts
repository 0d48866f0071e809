// The browser's storage, which may be switched off or full. The game then goes on unsaved.

/** `replaced` is the game that the last link or new game set aside, and `damaged` a text that could not be read. */
type Slot = "game" | "replaced" | "damaged" | "values";

export function load(slot: Slot): string | undefined {
  try {
    return localStorage.getItem(`sower.${slot}`) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Says whether it was saved. */
export function save(slot: Slot, text: string): boolean {
  try {
    localStorage.setItem(`sower.${slot}`, text);
    return true;
  } catch {
    return false;
  }
}
