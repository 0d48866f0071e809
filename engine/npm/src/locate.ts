// Where the package's files are: beside the script, unless the caller says otherwise.

import addresses from "./addresses.js";
import files from "./files.js";
import { causeOf, type DataFile, type Platform } from "./messages.js";

/** Each may be relative: to the page, or under Node to the working folder. */
export interface Addresses {
  /** Where the package's `dist/sower.wasm` is. */
  wasmUrl?: string | URL;
  /** Where its `dist/browser-worker.js` is, or under Node its `dist/node-worker.js`. */
  workerUrl?: string | URL;
  /** Where its folder `dist/data/` is. */
  dataUrl?: string | URL;
}

export const ADVICE = 'See "Bundlers" in the README of sower-engine';

export async function compile(platform: Platform, { wasmUrl }: Addresses): Promise<WebAssembly.Module> {
  let url: URL | undefined;
  try {
    url = wasmUrl ? platform.resolve(wasmUrl) : new URL("./sower.wasm", import.meta.url);
    // Compiling from a stream would need the host to know the file's media type.
    const bytes = await platform.read(url);
    if (bytes[0] !== 0) throw new Error("something else was sent in its place");
    return await WebAssembly.compile(bytes);
  } catch (error) {
    throw new Error(`${url ?? "the engine"} could not be loaded: ${causeOf(error)}. ${ADVICE}`);
  }
}

export function dataFiles(platform: Platform, { dataUrl }: Addresses): Record<string, DataFile> {
  const folder = dataUrl && platform.resolve(dataUrl).href.replace(/\/?$/, "/");
  const beside = folder ? {} : addresses();
  return Object.fromEntries(
    Object.entries(files).map(([name, { path, size }]) => [
      name,
      { url: (beside[name] ?? new URL(path, folder)).href, size },
    ]),
  );
}
