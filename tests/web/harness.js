// A static host on loopback that sends no special headers, and a real Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const PACKAGE = join(ROOT, "engine/npm/dist");
export const SITE = process.env.SOWER_SITE ?? join(ROOT, "target/web");
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * Serves `folder` below a path of its own. `overrides` gives other contents by name, null for a missing file, or a
 * function that answers. The site's `folder` and `headers` may be changed while it runs.
 */
export async function host(folder, overrides = {}) {
  const site = { folder, overrides, headers: {}, sent: [] };
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://127.0.0.1").pathname.replace("/games/sower/", "");
    const name = path || "index.html";
    const override = [path, name].find((key) => key in overrides);
    const file =
      override === undefined ? await readFile(join(site.folder, name)).catch(() => null) : overrides[override];
    if (file === null) return response.writeHead(404).end();
    if (typeof file === "function") return file(response);
    const body = gzipSync(file);
    site.sent.push({ name, bytes: body.length });
    const type = TYPES[extname(name)] ?? "application/octet-stream";
    response.writeHead(200, { "Content-Type": type, "Content-Encoding": "gzip", ...site.headers }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  return Object.assign(site, { url: `http://127.0.0.1:${server.address().port}/games/sower/`, close });
}

/** Where a site has the data file that the engine knows by `name`. */
export async function dataPath(name) {
  return `data/${(await import(join(PACKAGE, "files.js"))).default[name].path}`;
}

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Waits until the user may move, or the game is over, and says which. */
export async function settled(page) {
  return (await page.waitForSelector("[data-phase=choosing], [data-phase=over]")).getAttribute("data-phase");
}

/** The counts on the board as a screen reader gets them, in sowing order from South's first pit. */
export async function counts(page) {
  const labels = await page.locator(".hole").evaluateAll((holes) => holes.map((hole) => hole.ariaLabel));
  return labels.map((label) => (label.includes("’s tuzdyk") ? 0 : /, (\d+) stones?/.exec(label)[1])).join(" ");
}

export function pit(page, name) {
  return page.getByRole("button", { name: new RegExp(`^${name},`) });
}

export function button(page, name) {
  return page.getByRole("button", { name, exact: true });
}

/** The end of a link to a game. */
export function link({ start = "4-4-4-4-4-4-4-4-4-4-4-4-0-0-S", ...fields }) {
  return `#${new URLSearchParams({ ...fields, start, format: 1 })}`;
}

export const says = (page, role, text) => page.getByRole(role).filter({ hasText: text }).waitFor();

export async function shows(page, expected) {
  const read = (wanted) =>
    [...document.querySelectorAll(".hole")].map((hole) => /, (\d+)/.exec(hole.ariaLabel)[1]).join(" ") === wanted;
  await page.waitForFunction(read, expected).catch(() => {});
  assert.equal(await counts(page), expected);
}

/** Plays the legal pit nearest the store with `sow`, until the game ends with the result that the stores show. */
export async function playToTheEnd(page, sow, total) {
  let moves = 0;
  for (; (await settled(page)) !== "over"; moves++) {
    const legal = page.locator(".hole[aria-disabled=false]").last();
    await sow(legal, /pit (\d+)/.exec(await legal.getAttribute("aria-label"))[1]);
  }
  const stones = (await counts(page)).split(" ").map(Number);
  const [south, north] = [stones[stones.length / 2 - 1], stones.at(-1)];
  const winner = south > north ? `You win, ${south} to ${north}` : `Sower wins, ${north} to ${south}`;
  await says(page, "status", south === north ? `A draw, ${south} each` : winner);
  assert.ok(moves > 2 && stones.reduce((sum, count) => sum + count) === total, `${moves} moves to ${stones}`);
}

export async function choose(page, item) {
  await button(page, "Main Menu").click();
  await page.getByRole("dialog").getByRole("button", { name: item, exact: true }).click();
}

/** A first visit to `site`. The test fails if the page throws, or asks anything of another host. */
export async function open(context, browser, site, address = "", device = {}) {
  const profile = await browser.newContext({ reducedMotion: "reduce", ...device });
  // Less than the time after which a stalled download is given up.
  profile.setDefaultTimeout(Number(process.env.SOWER_PATIENCE ?? 28_000));
  const faults = [];
  profile.on("weberror", (error) => faults.push(error.error().message));
  profile.on("request", (request) => request.url().includes(new URL(site.url).origin) || faults.push(request.url()));
  context.after(async () => {
    await profile.close();
    site.close();
    assert.deepEqual(faults, []);
  });
  const page = await profile.newPage();
  await page.goto(site.url + address);
  await page.waitForSelector(".board");
  return page;
}

/** The texts that the browser has stored in `folder`, once `isReady` holds of them. */
export async function stored(page, folder, isReady) {
  const read = (folder) =>
    new Promise((resolve) => {
      indexedDB.open("sower").onsuccess = ({ target: { result: database } }) => {
        database.transaction("files").objectStore("files").getAll().onsuccess = ({ target: { result } }) =>
          resolve(result.filter(({ key, text }) => key.startsWith(folder) && text).map(({ text }) => text));
      };
    });
  let texts = await page.evaluate(read, folder);
  for (let tries = 0; tries < 200 && !isReady(texts); tries++) {
    await page.waitForTimeout(50);
    texts = await page.evaluate(read, folder);
  }
  assert.ok(isReady(texts), texts.join("\n---\n"));
  return texts;
}

export function paste(page, text) {
  return page.evaluate((pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", pasted);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
}

/** Starts a game from Play a Friend. `choices` has the names of radio buttons, and `fields` those of lists. */
export async function invite(page, name, choices, fields = {}) {
  await choose(page, "Play a Friend…");
  for (const choice of choices) await page.getByRole("radio", { name: new RegExp(`^${choice}`) }).check();
  for (const [field, label] of Object.entries(fields))
    await page.getByLabel(field, { exact: true }).selectOption({ label });
  await page.getByLabel("Your Name").fill(name);
  await button(page, "Start").click();
}

/** The link of the dialog that is open, which is then closed. */
export async function sharedLink(page) {
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  await page.keyboard.press("Escape");
  return link;
}

/** Sows the last legal pit, and waits for the board to change. */
export async function sowLast(page) {
  const before = await counts(page);
  await page.locator(".hole[aria-disabled=false]").last().click();
  while ((await counts(page)) === before) await page.waitForTimeout(10);
}
