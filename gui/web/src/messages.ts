// What passes between the script and the model. `gui/page/src/messages.rs` has the same types, and says what each means.

export interface Screen {
  width: number;
  height: number;
  pixelRatio: number;
  textScale: number;
  isDark: boolean;
  isHighContrast: boolean;
  allowsMotion: boolean;
  isSmall: boolean;
  canShare: boolean;
}

export type Input =
  | { screen: Screen }
  | { today: [date: string, day: number] }
  | { elapsed: number }
  | { lines: [engine: number, lines: string[]] }
  | { engineEnded: number }
  | { link: string }
  | "serverFound"
  | { socketOpened: [socket: number, key: string] }
  | { socketText: [socket: number, text: string] }
  | { socketClosed: number }
  | { earlierGame: string }
  | { file: [name: string, text: string | null, isImport: boolean] }
  | { pasted: string | null }
  | { puzzles: string | null }
  | { stored: boolean }
  | "online"
  | "newVersion";

/** Each order is an object with one of these entries. */
export interface Orders {
  say: [engine: number, lines: string[]];
  endEngine: number;
  wait: [timer: number, milliseconds: number];
  sound: [name: string, seconds: number][];
  copy: string;
  share: string;
  findServer: null;
  openSocket: [socket: number, url: string];
  sendOnSocket: string;
  closeSocket: null;
  paste: null;
  chooseFile: boolean;
  download: [name: string, text: string];
  fetchPuzzles: null;
  transact: null;
  persist: null;
  focus: string;
  update: null;
}

export interface StoredFile {
  key: string;
  text: string | null;
  modified: number;
}

export type Tree =
  string | null | [tag: string, attributes: object, handlers: Record<string, number>, children: Tree[]];
