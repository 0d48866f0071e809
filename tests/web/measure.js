// Times the proof of 6×4 in Chromium beside the native engine, each fresh and on one thread, with no book or cache:
// node tests/web/measure.js target/release/sower-engine [COMMAND...]

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { host, launch, PACKAGE } from "./harness.js";

const RUNS = 5;
const SCRIPT = ["setoption ownbook false", ...process.argv.slice(3), "go solve"];

const milliseconds = (lines) => Number(/ exact .*time (\d+)/.exec(lines.at(-2))[1]);
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

function solveNatively() {
  const tables = mkdtempSync(join(tmpdir(), "sower-"));
  const output = execFileSync(process.argv[2], { input: SCRIPT.join("\n"), env: { SOWER_TABLE_DIR: tables } });
  rmSync(tables, { recursive: true });
  return milliseconds(output.toString().trim().split("\n"));
}

async function solveInPage(script) {
  const lines = [];
  const engine = await (await import("./browser.js")).start({ onLine: (line) => lines.push(line) });
  for (const command of script) await engine.ask(command);
  return { lines, bytes: engine.memoryBytes };
}

const [site, browser] = await Promise.all([host(PACKAGE, { "index.html": "<!doctype html>" }), launch()]);
const [native, web, memory] = [[], [], []];
for (let run = 0; run < RUNS; run++) {
  const page = await browser.newPage();
  await page.goto(site.url);
  await page.waitForTimeout(500);
  native.push(solveNatively());
  const { lines, bytes } = await page.evaluate(solveInPage, SCRIPT);
  web.push(milliseconds(lines));
  memory.push(bytes);
  await page.close();
}
site.close();
await browser.close();
console.log(`native ms: ${native.join(" ")}\nChromium ms: ${web.join(" ")}`);
console.log(`ratio of medians ${(median(web) / median(native)).toFixed(2)}, in ${Math.max(...memory) >> 20} MiB`);
