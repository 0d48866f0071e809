// The page never loses a game: links, tabs, full storage, files, and what an earlier release saved.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import {
  button,
  choose,
  counts,
  host,
  launch,
  link,
  open,
  pit,
  SITE,
  says,
  settled,
  shows,
  stored,
} from "./harness.js";

const START = "4 4 4 4 4 4 0 4 4 4 4 4 4 0";
const AFTER_PIT_3 = "4 4 0 5 5 5 1 4 4 4 4 4 4 0";
const MARKUP = "<img src=x onerror=alert(1)>";

let browser;
before(async () => {
  browser = await launch();
});
after(() => browser.close());

const visit = async (context, hash) => open(context, browser, await host(SITE), hash);
const movesOf = (texts) => texts.map((text) => text.split("\n\n")[1]?.trim()).sort();
const keeps = (page, ...games) => stored(page, "games/", (texts) => movesOf(texts).join("|") === games.join("|"));

async function giveFile(page, click, name, buffer) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), click()]);
  await chooser.setFiles({ name, mimeType: "text/plain", buffer });
}

async function download(page, click) {
  const [file] = await Promise.all([page.waitForEvent("download"), click()]);
  return readFileSync(await file.path());
}

test("a link holds the game, and two links leave the player's own game in My Games", async (context) => {
  const page = await visit(context, link({ capture: "empty", opponent: "7", moves: "3" }));
  await choose(page, "Link to This Game");
  const shared = new URL(await page.getByRole("textbox", { name: "Link" }).inputValue()).hash;
  assert.match(shared, /capture=empty/);

  const other = await visit(context, link({ opponent: "person", moves: "1" }));
  const [address, own] = [other.url(), await counts(other)];
  await other.goto(`${address + shared}.`);
  await shows(other, AFTER_PIT_3);
  await other.getByText("North · Sower, IQ 7").waitFor();
  await choose(other, "Bring Back the Game Before");
  await shows(other, own);
  for (const hash of [link({ opponent: "person", moves: "2" }), shared]) await other.goto(address + hash);
  await shows(other, AFTER_PIT_3);
  await keeps(other, "1. 1", "1. 2", "1. 3");
});

test("a damaged link says why and loses nothing, and its text stays text", async (context) => {
  const page = await visit(context, link({ moves: "3" }));
  const address = page.url();
  for (const [hash, cause] of [
    [link({ moves: "3-6-2" }).slice(0, -14), "may have been cut short"],
    [link({ moves: "3-3" }), /move 2: South.s pit 3 is empty/],
    [link({ variant: "oware", start: "4-4-4-0-0-S" }), "an even count of numbers"],
    [link({ variant: "chess" }), "“variant” can’t be “chess”"],
    [link({ variant: "kalah\nquit" }), "“variant” can’t be “kalah"],
    [link({ moves: MARKUP }), `“moves” can’t be “${MARKUP}”`],
    [link({ [MARKUP]: "" }), `“${MARKUP}” is no part of a game`],
    [link({}).replace("format=1", "format=3"), "a later version"],
  ]) {
    await page.goto(address + hash);
    await says(page, "alert", cause);
    assert.equal(await page.locator("img").count(), 0);
    await shows(page, AFTER_PIT_3);
  }
  await page.goto("about:blank");
  await page.goto(address + link({ variant: "oware", moves: "9" }));
  await says(page, "alert", "This link is damaged");
  await pit(page, "South pit 4").click();
  await says(page, "status", "Sower sowed");
});

test("the games saved in format 1 open, once, and one that is damaged is kept", async (context) => {
  const page = await visit(context);
  await page.evaluate(() => {
    localStorage["sower.game"] = "capture=opposite&pie=true&opponent=person&start=3-3-3-3-0-0-N&moves=1-swap&format=1";
    localStorage["sower.replaced"] = "opponent=3&start=4-4-4-4-4-4-4-4-4-4-4-4-0-0-S&moves=3&format=1";
    localStorage["sower.damaged"] = "start=4-4";
  });
  await page.reload();
  await shows(page, "0 4 1 4 3 0");
  await says(page, "alert", "can’t be read");
  await stored(page, "earlier/", (texts) => texts.length === 3 && texts.includes("start=4-4"));
  await choose(page, "Bring Back the Game Before");
  await stored(page, "session", ([session]) => JSON.parse(session).game.record.endsWith("1. 3\n"));
  await page.reload();
  await shows(page, AFTER_PIT_3);
  await stored(page, "games/", (texts) => texts.length === 2);
});

test("an idle tab follows the other, and overwrites nothing", async (context) => {
  const idle = await visit(context, link({ opponent: "person", moves: "3" }));
  await stored(idle, "session", ([session]) => session?.includes("1. 3"));
  const busy = await idle.context().newPage();
  await busy.goto(idle.url());
  await pit(busy, "South pit 6").click();
  await settled(busy);
  await shows(idle, await counts(busy));
  await idle.evaluate(() => dispatchEvent(new Event("online")));
  await button(idle, "Hint").click();
  await says(idle, "status", "Hint:");
  await keeps(idle, "1. 3-6");
});

test("with storage full it says so, lists the game all the same, and writes it when there is room", async (context) => {
  const page = await visit(context, link({ opponent: "person", moves: "3" }));
  await keeps(page, "1. 3");
  await page.evaluate(() => {
    globalThis.put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await page.keyboard.press("6");
  await says(page, "alert", "The game is not being saved");
  await page.goto(page.url() + link({ opponent: "person", moves: "1" }));
  await shows(page, "0 5 5 5 5 4 0 4 4 4 4 4 4 0");
  await page.keyboard.press("g");
  await says(page, "status", "2 games");
  await page.keyboard.press("Escape");
  await page.evaluate(() => Object.assign(IDBObjectStore.prototype, { put }) && null);
  await page.keyboard.press("2");
  await keeps(page, "1. 1 2", "1. 3-6");
  await page.getByText("The game is not being saved").waitFor({ state: "detached" });
});

test("a record in an old encoding opens, its words stay text, and a variation and a comment are saved", async (context) => {
  const page = await visit(context);
  const record = `[South "José Muñoz"] [North "${MARKUP}"]\n1. 3-6 {${MARKUP}}`;
  await giveFile(page, () => choose(page, "Open…"), "old.kgn", Buffer.from(record, "latin1"));
  await page.getByText("South · José Muñoz").waitFor();
  for (const key of ["m", "Alt+Home", "1", "Control+k"]) await page.keyboard.press(key);
  await page.keyboard.type("a quiet one");
  await page.locator(".variation").getByText("a quiet one").waitFor();
  assert.equal(await page.locator("img").count(), 0);
  const saved = await download(page, () => choose(page, "Save"));
  assert.ok(
    saved.includes(`{${MARKUP}}`) && saved.includes("(1. 1 {a quiet one})") && saved.includes("José"),
    `${saved}`,
  );
});

test("games are found, exported, deleted, restored, and imported elsewhere without doubles", async (context) => {
  const page = await visit(context);
  const importing = (to, buffer) => giveFile(to, () => button(to, "Import…").click(), "club.kgn", buffer);
  await page.keyboard.press("g");
  await importing(page, Buffer.from('[South "Léa"]\n1. 3\n\n[South "Bo"]\n1. 1\n\n[South "Cy"]\n1. 3-3'));
  await says(page, "status", "2 games · Imported: 2. Already here: 0. Unreadable: 1");
  const all = await download(page, () => button(page, "Export All…").click());
  await page.getByRole("searchbox").fill("lea");
  await page.getByLabel(/^Choose .?Léa/).check();
  await button(page, "Delete").click();
  await keeps(page, "1. 1");
  await button(page, "Undo").click();
  await page.getByRole("button", { name: /Léa/ }).click();
  await shows(page, AFTER_PIT_3);

  const other = await visit(context, link({ opponent: "person", moves: "1" }));
  await other.keyboard.press("g");
  await importing(other, all);
  await importing(other, all);
  await says(other, "status", "3 games · Imported: 0. Already here: 2");
  assert.notEqual(await counts(other), START);
});

test("a file that holds no record is refused by its name, with the cause", async (context) => {
  const page = await visit(context);
  for (const [buffer, cause] of [
    [Buffer.from("1. 3-6", "utf16le"), "not plain text"],
    [Buffer.from("1. 3-3"), "pit 3 is empty"],
    [Buffer.alloc(0), "holds no game"],
  ]) {
    await giveFile(page, () => choose(page, "Open…"), "odd.kgn", buffer);
    await page
      .getByRole("dialog", { name: /Cannot Open.*odd\.kgn/ })
      .getByText(cause)
      .waitFor();
    await button(page, "Close").click();
  }
});
