#!/usr/bin/env node
// The engine on standard input and output, for programs that would start the native one.

import { createInterface } from "node:readline";
import { DataFiles } from "./data.js";
import { compile, dataFiles } from "./locate.js";
import { causeOf } from "./messages.js";
import { Instance } from "./module.js";
import { node, start } from "./node.js";

const USAGE = `usage: sower-engine-wasm [--OPTION VALUE]...   speak the protocol, with these options set
       sower-engine-wasm bench                 print the node count of the native engine's bench`;

async function bench(): Promise<void> {
  const files = new DataFiles(dataFiles(node, {}), node.read);
  const instance = await Instance.of(await compile(node, {}), { want: (name) => files.want(name) });
  instance.exports.want_bench_files();
  await files.provide(instance);
  const started = performance.now();
  console.log(`nodes ${instance.exports.bench()} time ${Math.round(performance.now() - started)}`);
}

async function speak(flags: string[]): Promise<void> {
  let isSetUp = false;
  const engine = await start({ onLine: (line) => isSetUp && process.stdout.write(`${line}\n`) });
  for (let at = 0; at < flags.length; at += 2) {
    const [flag, value] = flags.slice(at);
    if (!flag?.startsWith("--") || value === undefined) exit(2, USAGE);
    await engine.ask(`setoption ${flag.slice(2)} ${value}`).catch((error: unknown) => exit(2, causeOf(error)));
  }
  isSetUp = true;
  createInterface({ input: process.stdin, crlfDelay: Number.POSITIVE_INFINITY })
    .on("line", (line) => engine.send(line))
    .on("close", () => engine.close());
  await engine.ended;
  process.stdin.destroy();
}

function exit(status: number, complaint: string): never {
  console.error(complaint);
  process.exit(status);
}

// A reader that has gone away, as `head` does, is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) =>
  error.code === "EPIPE" ? process.exit(0) : exit(1, `cannot write to standard output: ${error.message}`),
);
const words = process.argv.slice(2);
await (words.join() === "bench" ? bench() : speak(words)).catch((error: unknown) => exit(1, causeOf(error)));
