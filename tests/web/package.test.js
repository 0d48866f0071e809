// The npm package, as installed from its tarball under Node, and in a page. No test measures a time: each search that
// must be stopped would otherwise never end.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { dataPath, host, launch, PACKAGE, ROOT } from "./harness.js";

const CLI = join(PACKAGE, "cli.js");
const ENDLESS = ["--pits", "12", "--stones", "12"];
const read = (file) => readFileSync(join(ROOT, file), "utf8");
const blocks = (text, kind) =>
  [...text.matchAll(new RegExp(`\`\`\`${kind}\n(.*?)\`\`\``, "gs"))].map((match) => match[1]);

/** The lines that a script earns, but for reports. */
function replies(flags, input) {
  const output = execFileSync("node", [CLI, ...flags], { input, maxBuffer: 2 ** 26 }).toString();
  return output.split("\n").filter((line) => line && !line.startsWith("info depth"));
}

const kinds = (lines) => lines.map((line) => line.split(" ")[0]);

describe("under Node", () => {
  test("bench counts the nodes of the native engine", () => {
    const [nodes] = read("tests/data/bench-nodes.txt").match(/\d+/);
    assert.match(replies(["bench"], "")[0], new RegExp(`^nodes ${nodes} `));
  });

  test("every session in the specification is true", async () => {
    const sessions = blocks(read("protocol.md"), "session");
    assert.ok(sessions.length >= 10);
    for (const session of sessions) {
      const [start, ...steps] = session.trim().split("\n");
      const engine = spawn("node", [CLI, ...start.split(" ").slice(2)], { timeout: 120_000 });
      const lines = createInterface({ input: engine.stdout })[Symbol.asyncIterator]();
      for (const [nth, step] of steps.entries()) {
        if (step.startsWith("> ")) engine.stdin.write(`${step.slice(2)}\n`);
        if (step.startsWith("> ") || step === "< …") continue;
        const literal = step.slice(2).replace(/[.*+?^$()|[\]\\]/g, "\\$&");
        const expected = new RegExp(`^${literal.replaceAll("…", ".*")}$`);
        let line;
        do line = (await lines.next()).value;
        while (steps[nth - 1] === "< …" && line && !expected.test(line));
        assert.match(line ?? "", expected, session);
      }
      engine.stdin.end();
      assert.equal((await once(engine, "exit"))[0], 0);
    }
  });

  test("the solver gives every move its value", () => {
    const [, ...cases] = read("tests/data/solved.tsv")
      .split("\n")
      .filter((row) => /^\w/.test(row))
      .map((row) => row.split("\t"));
    assert.ok(cases.length > 50);
    const script = cases.map(
      ([capture, position]) => `setoption capture ${capture}\nposition fen ${position}\ngo solve\n`,
    );
    const output = execFileSync("node", [CLI, "--multipv", "16", "--ownbook", "false"], { input: script.join("") });
    const searches = output.toString().split(/bestmove.*\n/);
    for (const [nth, [, position, values]] of cases.entries()) {
      const found = values.split(" ").map(() => ".");
      for (const [, score, pit] of searches[nth].matchAll(/cp (-?\d+) exact .* pv (\d+)/g))
        found[pit - 1] = score / 100;
      assert.deepEqual(
        found,
        values.split(" ").map((value) => (value === "." ? value : Number(value))),
        position,
      );
    }
  });

  test("every game finds its data at full strength, also when a turn brings it within the solver's range", () => {
    const games = [
      ...["standard", "opposite", "empty", "none"].map((capture) => `capture ${capture}`),
      ...["leftovers finisher", "leftovers nobody", "ending mover", "pie true", "variant avalanche", "variant oware"],
    ];
    for (const game of games) {
      const widths = Array.from({ length: 16 }, (_, nth) => `setoption pits ${nth + 1}\ngo turn nodes 3000\n`);
      const lines = replies(["--hash", "1"], `setoption ${game}\n${widths.join("")}`);
      assert.deepEqual(kinds(lines), Array(16).fill("bestmove"), game);
    }
    // Of the 256 stones in play, the first move takes one out, and earns a free turn.
    assert.match(
      replies([], "position fen 125-1-125-5-0-0-S\ngo turn nodes 3000 searchmoves 2\n")[0],
      /^bestmove 2-1$/,
    );
  });

  test("Oware's tables are built, and prove a win that no search alone does", () => {
    const input = "position fen 0-0-0-1-4-0-0-0-2-0-1-3-18-19-N\ngo solve outcome\n";
    const output = execFileSync("node", [CLI, "--variant", "oware"], { input, timeout: 120_000 }).toString();
    assert.match(output, / proven 300 1000 pv c\w*\nbestmove c\n$/);
  });

  test("stop reaches every search before it, and none after", () => {
    const lines = replies(
      ENDLESS,
      `${"go infinite\ngo solve\nperft 30\nstop\n".repeat(3)}go ponder\nponderhit\nquery p1turn\n`,
    );
    const expected = [...Array(3).fill(["bestmove", "bestmove", "info"]).flat(), "bestmove", "response"];
    assert.deepEqual(kinds(lines), expected);
  });

  test("a full queue ends an infinite search and loses no command", () => {
    const lines = replies(ENDLESS, `go infinite\n${"query p1turn\n".repeat(9000)}`);
    assert.deepEqual(kinds(lines), ["bestmove", ...Array(9000).fill("response")]);
  });

  test("quit cuts a long search short, and nothing after it is read", () => {
    const lines = replies(ENDLESS, "go solve\nquit\nquery p1turn\n");
    assert.match(lines[0], /^info string quit cut this search short/);
    assert.deepEqual(kinds(lines.slice(1)), ["bestmove"]);
  });

  test("more memory than there is, or a line too long, is an error that changes nothing", () => {
    const lines = replies([], `setoption hash 5000\n${"x".repeat(2 ** 21)}\nsetoption threads 4\ngo depth 6\n`);
    assert.match(lines.join("\n"), /^info string error: .*5000.*\ninfo string error: .*longer.*\nbestmove \d$/);
  });

  test("a bad flag is named", () => {
    const { status, stderr } = spawnSync("node", [CLI, "--pits", "17"], { encoding: "utf8" });
    assert.deepEqual([status, stderr], [2, "pits takes a whole number from 1 to 16, not '17'\n"]);
  });

  test("data that can't be read refuses only the search that needs it", async () => {
    const { start, Refusal } = await import(pathToFileURL(join(PACKAGE, "node.js")));
    const engine = await start({ dataUrl: "nowhere" });
    const lines = [];
    const search = engine.ask("go", (line) => lines.push(line));
    await assert.rejects(search, (error) => error instanceof Refusal && /nowhere.*\.bin/.test(error.message));
    assert.deepEqual(lines.slice(1), ["bestmove 0000"]);
    await assert.rejects(engine.ask("go depth"), /depth needs/);
    await assert.rejects(engine.ask("isready\nquit"), Refusal);
    await engine.ask("setoption iq 3");
    assert.equal(await engine.ask("go"), "bestmove 3");
    const endless = engine.ask("go infinite");
    engine.terminate();
    await assert.rejects(endless, /ended/);
  });

  test("the manual's example runs and passes the type checker, from the tarball", (context) => {
    const folder = mkdtempSync(join(tmpdir(), "sower-"));
    context.after(() => rmSync(folder, { recursive: true }));
    const run = (program, ...words) => execFileSync(program, words, { cwd: folder }).toString();
    const [example] = blocks(read("engine/npm/README.md"), "js");
    writeFileSync(join(folder, "package.json"), '{"type": "module"}');
    run("npm", "install", "--offline", "--no-audit", run("npm", "pack", "--silent", join(PACKAGE, "..")).trim());
    writeFileSync(join(folder, "example.js"), example);
    assert.match(run("node", "example.js"), /^bestmove 2(-\d)+\nresponse \d+ \d+\n$/);
    const check = () =>
      run(join(PACKAGE, "../node_modules/.bin/tsc"), "--strict", "--noEmit", "--module", "nodenext", "example.ts");
    writeFileSync(join(folder, "example.ts"), example);
    check();
    writeFileSync(join(folder, "example.ts"), `${example}engine.send(3);`);
    assert.throws(check);
  });
});

describe("in a page with no special headers", () => {
  let site, browser, page;

  before(async () => {
    [site, browser] = await Promise.all([host(PACKAGE, { "index.html": "<!doctype html>" }), launch()]);
    page = await browser.newPage();
    await page.goto(site.url);
    await page.evaluate(async () => {
      globalThis.engine = await (await import("./browser.js")).start();
      /** Resolves once the search has reported, to a promise of its `bestmove`. */
      globalThis.searching = (go) =>
        new Promise((resolve) => {
          const best = engine.ask(go, () => resolve({ best }));
        });
      engine.send("setoption pits 12\nsetoption stones 12");
    });
  });

  after(async () => {
    await browser.close();
    site.close();
  });

  test("isready is answered during a search, and stop ends it and keeps the engine's state", async () => {
    assert.equal(await page.evaluate(() => typeof SharedArrayBuffer), "undefined");
    const lines = await page.evaluate(async () => {
      const { best } = await searching("go solve play");
      const ready = [await engine.ask("isready"), await engine.ask("isready")];
      engine.send("stop");
      return [...ready, await best, await engine.ask("query history")];
    });
    assert.match(lines.join("\n"), /^readyok\nreadyok\nbestmove (\d+)\nresponse \1$/);
  });

  test("a stop arrives even if the browser loses the first revocation, as WebKit may", {
    timeout: 60_000,
  }, async () => {
    const best = await page.evaluate(async () => {
      const [{ best }, revoke] = [await searching("go solve"), URL.revokeObjectURL];
      URL.revokeObjectURL = () => {};
      engine.send("stop");
      URL.revokeObjectURL = revoke;
      return best;
    });
    assert.match(best, /^bestmove \d+$/);
  });

  test("ponderhit starts the clock", async () => {
    const best = await page.evaluate(async () => {
      const { best } = await searching("go ponder movetime 1");
      engine.send("ponderhit");
      return best;
    });
    assert.match(best, /^bestmove \d+$/);
  });

  test("a search that is not stopped runs to its end", async () => {
    const lines = await page.evaluate(async () => {
      const lines = [];
      await engine.ask("go nodes 300000", (line) => lines.push(line));
      return lines;
    });
    assert.ok(Number(/nodes (\d+)/.exec(lines.at(-2))[1]) >= 300_000, lines.at(-2));
  });

  test("only the data of the board in play is fetched, and a file that is not the right one is refused", async () => {
    const fetched = site.sent.map(({ name }) => name).filter((name) => name.startsWith("data/weights/"));
    assert.deepEqual(fetched, [await dataPath("weights/kalah-12-standard.bin")]);
    site.overrides[await dataPath("weights/oware-12.bin")] = "<h1>Not found</h1>";
    const go = () => page.evaluate(() => engine.ask("go depth 2").catch((error) => error.message));
    await page.evaluate(() => engine.ask("setoption variant oware"));
    assert.match(await go(), /oware-12\.\w+\.bin, which could not be loaded: it is not the file/);
    delete site.overrides[await dataPath("weights/oware-12.bin")];
    assert.match(await go(), /^bestmove [A-L]$/);
  });
});
