// Plays the model's sounds. One that has not been fetched yet is left out, since it would come late.

import { fetchData } from "./data";
import type { Orders } from "./messages";

const buffers = new Map<string, AudioBuffer | undefined>();
let context: AudioContext | undefined;
let sounding: AudioBufferSourceNode[] = [];

/** Starting the audio device takes longer than a frame, so it is done before the first tap. */
export function prepare(): void {
  if (globalThis.AudioContext) context ??= new AudioContext();
}

export function play(track: Orders["sound"]): void {
  for (const source of sounding) source.stop();
  sounding = [];
  // A browser allows no sound before the player's first tap or key.
  if (!context || track.length === 0 || navigator.userActivation?.hasBeenActive === false) return;
  context.resume().catch(() => {});
  for (const [name, seconds] of track) {
    const buffer = buffers.get(name);
    if (!buffers.has(name)) load(context, name);
    if (!buffer) continue;
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(context.currentTime + seconds);
    sounding.push(source);
  }
}

function load(context: AudioContext, name: string): void {
  buffers.set(name, undefined);
  fetchData(`sounds/${name}.wav`)
    .then(async (file) => buffers.set(name, await context.decodeAudioData(await file.arrayBuffer())))
    .catch(() => buffers.delete(name));
}
