// A small project, made from the packed tarball as the package's README says, must get a move in Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { promisify } from "node:util";
import webpack from "webpack";
import { host, launch, PACKAGE, ROOT } from "./harness.js";

const TOOLS = join(ROOT, "tests/web/node_modules");
const README = readFileSync(join(ROOT, "engine/npm/README.md"), "utf8");
const PAGE = '<!doctype html><script type="module" src="./main.js"></script>';

/** The first block of code under a heading of the README. */
const block = (heading) => new RegExp(`^#+ ${heading}\n.*?\`\`\`\\w+\n(.*?)\`\`\``, "ms").exec(README)[1];

const scratch = mkdtempSync(join(tmpdir(), "sower-"));
let browser;

before(async () => {
  const run = (...words) => execFileSync("npm", words, { cwd: scratch }).toString().trim();
  writeFileSync(join(scratch, "package.json"), '{"type": "module"}');
  run("install", "--offline", "--no-audit", run("pack", "--silent", join(PACKAGE, "..")));
  symlinkSync(join(TOOLS, "esbuild/bin/esbuild"), join(scratch, "node_modules/.bin/esbuild"));
  browser = await launch();
});

after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

/** A project whose `main.js` is the README's example, started with `options`. */
function project(context, options = "") {
  const folder = mkdtempSync(join(tmpdir(), "sower-"));
  context.after(() => rmSync(folder, { recursive: true }));
  cpSync(scratch, folder, { recursive: true });
  const write = (name, text) => writeFileSync(join(folder, name), text);
  write("main.js", block("sower-engine").replace("start()", `start(${options})`));
  write("index.html", PAGE);
  const run = (command) => execFileSync("bash", ["-ec", command], { cwd: folder, stdio: "pipe" }).toString();
  return { folder, write, run, dist: join(folder, "dist"), installed: join(folder, "node_modules/sower-engine/dist") };
}

/** The example's move, or what the page has thrown instead. */
async function outcomeAt(url) {
  const page = await browser.newPage();
  const outcome = new Promise((resolve) => {
    page.on("console", (message) => message.text().startsWith("bestmove") && resolve(message.text()));
    page.on("pageerror", (error) => resolve(error.message));
  });
  await page.goto(url);
  return outcome.finally(() => page.close());
}

async function served(context, folder, overrides = { "index.html": PAGE }) {
  const site = await host(folder, overrides);
  context.after(site.close);
  return site;
}

const MOVE = /^bestmove 2(-\d)+$/;
const PATIENT = { timeout: 120_000 };

async function viteServer(context, vite, folder) {
  const server = spawn("node", [vite, "--host", "127.0.0.1", "--port", "0"], {
    cwd: folder,
    env: { ...process.env, NO_COLOR: "1" },
  });
  const ended = once(server, "exit");
  const stop = () => server.kill() && ended;
  context.after(stop);
  for await (const line of createInterface({ input: server.stdout })) {
    if (line.includes("http://")) return { url: /http\S+/.exec(line)[0], stop };
  }
  assert.fail("Vite did not start");
}

for (const name of ["vite6", "vite"]) {
  const vite = join(TOOLS, name, "bin/vite.js");

  test(`${name}: the development server and the build`, PATIENT, async (context) => {
    const { folder, write, run, dist } = project(context);
    write("vite.config.js", block("Vite"));
    const server = await viteServer(context, vite, folder);
    assert.match(await outcomeAt(server.url), MOVE);
    await server.stop();
    run(`node ${vite} build --base ./`);
    assert.match(await outcomeAt((await served(context, dist, {})).url), MOVE);
  });
}

test("Vite 6 without the setting gets an error that points to it", PATIENT, async (context) => {
  const server = await viteServer(context, join(TOOLS, "vite6/bin/vite.js"), project(context).folder);
  assert.match(await outcomeAt(server.url), /sower\.wasm could not be loaded: .*"Bundlers" in the README/);
  await server.stop();
});

for (const mode of ["development", "production"]) {
  test(`webpack, for ${mode}`, PATIENT, async (context) => {
    const { folder, dist } = project(context);
    const stats = await promisify(webpack)({ mode, context: folder, entry: "./main.js", output: { path: dist } });
    assert.deepEqual(stats.toJson().errors, []);
    const site = await served(context, dist, { "index.html": '<!doctype html><script src="main.js"></script>' });
    assert.match(await outcomeAt(site.url), MOVE);
  });
}

test("esbuild", PATIENT, async (context) => {
  const { run, dist } = project(context);
  run(block("esbuild"));
  const site = await served(context, dist);
  assert.match(await outcomeAt(site.url), MOVE);
  site.overrides["browser-worker.js"] = null;
  assert.match(await outcomeAt(site.url), /browser-worker\.js could not be loaded/);
});

test("no bundler, from the page's own origin and from another", PATIENT, async (context) => {
  const { folder, installed } = project(context);
  cpSync(installed, join(folder, "sower"), { recursive: true });
  const site = await served(context, folder, { "index.html": block("No bundler") });
  assert.match(await outcomeAt(site.url), MOVE);
  const other = await served(context, installed, {});
  other.headers["Access-Control-Allow-Origin"] = "*";
  site.overrides["index.html"] = block("No bundler").replace("./sower/", other.url);
  assert.match(await outcomeAt(site.url), MOVE);
  assert.ok(other.sent.some(({ name }) => name === "browser-worker.js"));
});

const moved = (worker) => `{ wasmUrl: "a/engine.wasm", workerUrl: "b/${worker}", dataUrl: "c" }`;

/** Copies the files as a build script would, to the addresses of `moved`. */
const copying = (worker, to) => `
  import { cpSync } from "node:fs";
  const copy = (name, path) => cpSync(new URL(import.meta.resolve(\`sower-engine/\${name}\`)), \`${to}/\${path}\`, { recursive: true });
  copy("dist/sower.wasm", "a/engine.wasm");
  copy("dist/${worker}", "b/${worker}");
  copy("dist/data", "c");
  copy("package.json", "b/package.json");`;

test("a page may give the address of each file", PATIENT, async (context) => {
  const { write, run, dist } = project(context, moved("browser-worker.js"));
  write("copy.js", copying("browser-worker.js", "dist"));
  run("npx esbuild main.js --bundle --format=esm --outdir=dist/scripts; node copy.js");
  const site = await served(context, dist, { "index.html": PAGE.replace("./", "scripts/") });
  assert.match(await outcomeAt(site.url), MOVE);
});

test("under Node, relative addresses begin at the working folder", (context) => {
  const { write, run } = project(context, moved("node-worker.js"));
  write("copy.js", copying("node-worker.js", "50% #1"));
  run("npx esbuild main.js --bundle --format=esm --platform=node --outdir=dist; node copy.js; rm -r node_modules");
  assert.match(run("cd 50*; node ../dist/main.js").split("\n")[0], MOVE);
});
