// The files that are fetched when they are first wanted: the puzzles, a language, the sounds and the old encodings.

import files from "site-files";
import loadDecoder, { decode } from "../bindings/sower_decoder.js";
import { keepFile } from "./offline";

/** The game begins in English if its language takes longer than this. */
const LANGUAGE_MILLISECONDS = 4000;
const MOST_MILLISECONDS = 30_000;
/** The model refuses what is over its own limit, which is lower. */
const MOST_FILE_BYTES = 2 ** 27;

export async function fetchData(name: string, milliseconds = MOST_MILLISECONDS): Promise<Blob> {
  const url = new URL(`data/${files[name]?.path}`, location.href).href;
  const contents = await (await fetch(url, { signal: AbortSignal.timeout(milliseconds) })).blob();
  if (contents.size !== files[name]?.size) throw new Error(`${name} could not be loaded`);
  keepFile(url);
  return contents;
}

/** The catalogue of the first of the browser's languages that Sower has, unless that is English. */
export async function fetchLanguage(): Promise<string | undefined> {
  const codes = navigator.languages.map((tag) => new Intl.Locale(tag).language);
  const code = codes.find((code) => code === "en" || `po/${code}.po` in files) ?? "en";
  if (code === "en") return undefined;
  try {
    const catalogue = await (await fetchData(`po/${code}.po`, LANGUAGE_MILLISECONDS)).text();
    document.documentElement.lang = code;
    return catalogue;
  } catch {
    return undefined;
  }
}

/** The browser reads UTF-8, which is all that Sower writes. Only another encoding needs a download. */
export async function textOf(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.slice(0, MOST_FILE_BYTES).arrayBuffer());
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    await loadDecoder({ module_or_path: await (await fetchData("decoder/decoder.wasm")).arrayBuffer() });
    return decode(bytes);
  }
}
