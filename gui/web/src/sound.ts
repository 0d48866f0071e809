// Plays the model's sounds. Each is fetched when it is first wanted, and left out if it would then come late.

import { fetchData } from "./data";
import type { Orders } from "./messages";

/** In seconds. */
const MOST_DELAY = 0.05;

const buffers = new Map<string, Promise<AudioBuffer | undefined>>();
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
  const [audio, now, sources] = [context, context.currentTime, sounding];
  for (const [name, seconds] of track) {
    const schedule = (buffer: AudioBuffer | undefined): void => {
      if (!buffer || sources !== sounding || audio.currentTime > now + seconds + MOST_DELAY) return;
      const source = new AudioBufferSourceNode(audio, { buffer });
      source.connect(audio.destination);
      source.start(now + seconds);
      sources.push(source);
    };
    load(audio, name).then(schedule);
  }
}

function load(context: AudioContext, name: string): Promise<AudioBuffer | undefined> {
  const buffer =
    buffers.get(name) ??
    fetchData(`sounds/${name}.wav`)
      .then(async (file) => context.decodeAudioData(await file.arrayBuffer()))
      .catch(() => void buffers.delete(name));
  buffers.set(name, buffer);
  return buffer;
}
