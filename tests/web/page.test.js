// The web page in a real Chromium, through its roles and names, as a user or a screen reader meets it.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { button, counts, host, launch, link, PHONE, pit, playToTheEnd, ROOT, SITE, says, settled } from "./harness.js";

const START = "4 4 4 4 4 4 0 4 4 4 4 4 4 0";
const AFTER_PIT_3 = "4 4 0 5 5 5 1 4 4 4 4 4 4 0";

let browser;
before(async () => {
  browser = await launch();
});
after(() => browser.close());

/** A first visit. The test fails if the page throws, or asks anything of another host. */
async function visit(context, hash = "", device = {}) {
  const site = await host(SITE);
  const page = await browser.newPage({ reducedMotion: "reduce", ...device });
  page.setDefaultTimeout(60_000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().includes(new URL(site.url).origin) || faults.push(request.url()));
  context.after(async () => {
    await page.close();
    site.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(site.url + hash);
  await page.waitForSelector("main[aria-busy=false]");
  return { page, site };
}

async function shows(page, expected) {
  const read = (wanted) =>
    [...document.querySelectorAll(".hole")].map((hole) => /, (\d+)/.exec(hole.ariaLabel)[1]).join(" ") === wanted;
  await page.waitForFunction(read, expected).catch(() => {});
  assert.equal(await counts(page), expected);
}

test("one command builds the page and serves it on loopback", async (context) => {
  const stdio = ["ignore", "ignore", "pipe"];
  const server = spawn(join(ROOT, "packaging/web"), { env: { ...process.env, PORT: "0" }, stdio });
  context.after(() => server.kill());
  let url;
  for await (const line of createInterface({ input: server.stderr })) {
    [url] = /http:\S+/.exec(line) ?? [];
    if (url) break;
  }
  assert.match(url, /^http:\/\/127\.0\.0\.1:/);
  const page = await browser.newPage();
  context.after(() => page.close());
  await page.goto(url);
  await settled(page);
  await shows(page, START);
});

test("a whole game by clicks, after a download of at most a megabyte", async (context) => {
  const { page, site } = await visit(context);
  await shows(page, START);
  await playToTheEnd(page, (legal) => legal.click(), 48);
  const sizes = new Map(site.sent.map(({ name, bytes }) => [name, bytes]));
  assert.ok([...sizes.values()].reduce((sum, bytes) => sum + bytes) <= 1_000_000);
  await button(page, "Play Again").click();
  await shows(page, START);
  assert.match(await page.evaluate(() => document.activeElement.ariaLabel), /^South pit 1,/);
});

test("a whole game of Oware by keys alone", async (context) => {
  const { page } = await visit(context);
  for (const key of ["n", "ArrowDown", "ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await page.locator("header").getByText("Oware 6 pits, 4 stones").waitFor();
  await playToTheEnd(page, (_, number) => page.keyboard.press(number), 48);
});

test("a whole game of Avalanche by touch, on a board that fits 360 pixels", async (context) => {
  const { page } = await visit(
    context,
    link({ variant: "avalanche", opponent: "beginner", start: `${"9-".repeat(12)}0-0-S` }),
    PHONE,
  );
  for (const target of await page.locator("header button, button.hole").all()) {
    const { x, y, width, height } = await target.boundingBox();
    assert.ok(x >= 0 && y >= 0 && x + width <= 360 && y + height <= 640 && Math.min(width, height) >= 40);
  }
  await playToTheEnd(page, (legal) => legal.tap(), 108);
});

test("the arrows and Enter reach a pit, whose name says what it would do", async (context) => {
  const { page } = await visit(context);
  await pit(page, "North pit 6").focus();
  for (const key of ["ArrowDown", "ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
  const label = await page.evaluate(() => document.activeElement.ariaLabel);
  assert.equal(label, "South pit 3, 4 stones, ends in South store, free turn");
  await page.keyboard.press("Enter");
  await says(page, "status", "You sowed pit 3. A free turn!");
  await shows(page, AFTER_PIT_3);
});

test("a move is shown stone by stone, and a double click plays only one", async (context) => {
  const { page } = await visit(context, "", { reducedMotion: "no-preference" });
  await page.evaluate(() => {
    globalThis.seen = new Set();
    const note = () =>
      seen.add(
        [...document.querySelectorAll(".count")]
          .slice(2, 7)
          .map((count) => count.textContent)
          .join(""),
      );
    new MutationObserver(note).observe(document.getElementById("holes"), { subtree: true, childList: true });
  });
  await pit(page, "South pit 3").dblclick();
  await shows(page, AFTER_PIT_3);
  assert.deepEqual(await page.evaluate(() => [...seen].filter((row) => row[0] === "0")), [
    "04440",
    "05440",
    "05540",
    "05550",
    "05551",
  ]);
});

test("take-back undoes the computer's answer too, and the game survives a reload", async (context) => {
  const { page } = await visit(context);
  await page.keyboard.press("3");
  await shows(page, AFTER_PIT_3);
  await page.keyboard.press("6");
  await says(page, "status", "Sower sowed");
  await settled(page);
  const played = await counts(page);
  await page.reload();
  await settled(page);
  await shows(page, played);
  await button(page, "Take back").click();
  await shows(page, AFTER_PIT_3);
  await page.keyboard.press("Control+z");
  await shows(page, START);
});

test("a long search gives way to a move at once", async (context) => {
  const { page } = await visit(context, link({ opponent: "person", start: `${"12-".repeat(24)}0-0-S` }));
  await page.keyboard.press("v");
  await page.getByRole("button", { name: /^South pit 12,.* value about/ }).waitFor();
  await page.keyboard.press("2");
  // The search for the values would go on for 20 seconds.
  await page.getByRole("button", { name: /^North pit 12,.* value about/ }).waitFor({ timeout: 10_000 });
});

test("Move Now stops the computer's search", async (context) => {
  const { page } = await visit(context);
  await page.evaluate(() => {
    // The engine is asked for a search that would never end by itself.
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (order) {
      post.call(this, { ...order, line: order.line?.replace(/^go turn movetime.*/, "go turn solve") });
    };
  });
  await page.goto(page.url() + link({ opponent: "maximum", start: `${"12-".repeat(24)}0-0-N` }));
  await button(page, "Move Now").click();
  await says(page, "status", "Sower sowed");
});

test("the hint and the values are the proven ones", async (context) => {
  const { page } = await visit(context, link({ start: "3-3-3-3-3-3-3-3-0-0-S" }));
  await button(page, "Show each pit’s value").click();
  await button(page, "Hint").click();
  await says(page, "status", "Best turn: a proven win by 6 stones");
  for (const [number, value] of ["−6", "\\+6, best move", "\\+2", "−2"].entries()) {
    await page.getByRole("button", { name: new RegExp(`^South pit ${number + 1},.* value ${value}$`) }).waitFor();
  }
});

test("a position typed from a phone gets its best turn, which is ticked off as it is played", async (context) => {
  const { page } = await visit(context, "", PHONE);
  await button(page, "Menu").tap();
  await button(page, "What Do I Play in My Phone Game?").tap();
  await page.getByLabel("My pit 1").focus();
  await page.keyboard.type("1 0 0 3 2 1 999");
  await button(page, "Copy My Row").tap();
  await button(page, "Find Best Turn").tap();
  await says(page, "alert", "at most 960 stones");
  await page.getByLabel("My store").fill("9");
  await button(page, "Find Best Turn").tap();
  await shows(page, "1 0 0 3 2 1 9 1 0 0 3 2 1 0");
  await says(page, "status", "Best turn: a proven win");
  const turn = await page.locator("#advice li").allTextContents();
  assert.ok(turn.length >= 4, turn.join());
  for (const [played, move] of turn.entries()) {
    await settled(page);
    assert.equal(await page.locator("#advice li.played").count(), played);
    await pit(page, `South ${move.toLowerCase()}`).tap();
  }
  await says(page, "status", /Their turn|You win/);
});

test("house rules are played, and the second player can swap", async (context) => {
  const { page } = await visit(context);
  await button(page, "New game").click();
  await page.getByLabel("Opponent").selectOption("Another person");
  await page.getByText("Board size and house rules").click();
  await page.getByLabel("Pits in each row").fill("3");
  await page.getByLabel("The second player may swap").selectOption("Yes");
  await button(page, "Start").click();
  await shows(page, "4 4 4 0 4 4 4 0");
  await pit(page, "South pit 1").click();
  await button(page, "Swap Rows").click();
  await shows(page, "5 4 4 0 0 5 5 1");
  await says(page, "status", "North swapped the rows.");
});

test("a link holds the game, and the game that it replaces can be brought back", async (context) => {
  const { page } = await visit(context, link({ capture: "empty", opponent: "7", moves: "3" }));
  await button(page, "Menu").click();
  await button(page, "Link to This Game").click();
  const shared = new URL(await page.getByRole("textbox", { name: "Link" }).inputValue()).hash;
  assert.match(shared, /capture=empty/);

  const { page: other, site } = await visit(context, link({ opponent: "person", moves: "1" }));
  const own = await counts(other);
  await other.goto(`${site.url + shared}.`);
  await shows(other, AFTER_PIT_3);
  await other.getByRole("img", { name: "North: Sower, IQ 7" }).waitFor();
  await button(other, "Bring It Back").click();
  await shows(other, own);
});

test("a damaged link says why and loses nothing, and its text stays text", async (context) => {
  const { page, site } = await visit(context, link({ moves: "3" }));
  const markup = "<img src=x onerror=alert(1)>";
  for (const [hash, cause] of [
    [link({ moves: "3-6-2" }).slice(0, -14), "may have been cut short"],
    [link({ moves: "3-3" }), "move 2 of 2: South's pit 3 is empty"],
    [link({ variant: "oware", start: "4-4-4-0-0-S" }), "an even count of numbers"],
    [link({ variant: "chess" }), "variant takes kalah, oware or avalanche, not 'chess'"],
    [link({ variant: "kalah\nquit" }), "“variant” can’t be"],
    [link({ moves: markup }), `“moves” can’t be “${markup}”`],
    [link({ [markup]: "" }), `“${markup}” is no part of a game`],
    [link({}).replace("format=1", "format=2"), "a newer version"],
  ]) {
    await page.goto(site.url + hash);
    await says(page, "alert", cause);
    assert.equal(await page.locator("img").count(), 0);
    await shows(page, AFTER_PIT_3);
  }
  await page.goto("about:blank");
  await page.goto(site.url + link({ variant: "oware", moves: "9" }));
  await says(page, "alert", "This link is damaged");
  await pit(page, "South pit 4").click();
  await says(page, "status", "Sower sowed");
});

test("a game saved in format 1 opens, and one that is damaged is kept", async (context) => {
  const { page } = await visit(context);
  const reloadWith = async (saved) => {
    await page.evaluate((text) => localStorage.setItem("sower.game", text), saved);
    await page.reload();
  };
  await reloadWith("capture=opposite&pie=true&opponent=person&start=3-3-3-3-0-0-N&moves=1-swap&format=1");
  await shows(page, "0 4 1 4 3 0");
  await reloadWith("start=4-4");
  await says(page, "alert", "The saved game can’t be read");
  await shows(page, START);
  assert.equal(await page.evaluate(() => localStorage.getItem("sower.damaged")), "start=4-4");
});

test("no notice covers a control, even at 320 pixels", async (context) => {
  const device = { ...PHONE, viewport: { width: 320, height: 568 } };
  const { page, site } = await visit(context, link({ opponent: "person", moves: "3" }), device);
  await page.goto(site.url + link({ pie: "true", opponent: "person", moves: "1" }));
  await says(page, "alert", "set aside");
  const [swap, notice] = await Promise.all([button(page, "Swap Rows").boundingBox(), page.locator("#notice").boundingBox()]);
  assert.ok(swap.y + swap.height <= notice.y && notice.y + notice.height <= 568);
});
