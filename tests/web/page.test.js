// Playing and learning in the web page, in a real Chromium, through roles and names.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import axe from "axe-core";
import {
  button,
  choose,
  counts,
  host,
  launch,
  link,
  open,
  PHONE,
  paste,
  pit,
  playToTheEnd,
  ROOT,
  SITE,
  says,
  settled,
  shows,
  stored,
} from "./harness.js";

const START = "4 4 4 4 4 4 0 4 4 4 4 4 4 0";
const AFTER_PIT_3 = "4 4 0 5 5 5 1 4 4 4 4 4 4 0";

let browser;
before(async () => {
  browser = await launch();
});
after(() => browser.close());

const visit = async (context, hash, device) => open(context, browser, await host(SITE), hash, device);
const focused = (page) => page.evaluate(() => document.activeElement.ariaLabel);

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

test("a move can be played after 700 kB, before the engine has come", async (context) => {
  const engine = readdirSync(SITE).find((name) => /^sower.*wasm$/.test(name));
  const site = await host(SITE, { [engine]: () => {} });
  const page = await open(context, browser, site, "", { serviceWorkers: "block" });
  const bytes = site.sent.reduce((sum, { bytes }) => sum + bytes, 0);
  assert.ok(bytes <= 700_000, `${bytes} bytes`);
  await pit(page, "South pit 3").click();
  await shows(page, AFTER_PIT_3);
});

test("a whole game by clicks, its review, and a rematch", async (context) => {
  const page = await visit(context);
  await shows(page, START);
  await playToTheEnd(page, (legal) => legal.click(), 48);
  await button(page, "Review Game").click();
  await page.getByText("Every cost is proven").waitFor();
  await page.getByRole("heading", { name: /^Your accuracy: \d+%/ }).waitFor();
  await page.keyboard.press("Escape");
  await button(page, "Rematch").click();
  await shows(page, START);
  assert.match(await focused(page), /^South pit 1,/);
  await stored(page, "progress", ([progress]) => JSON.parse(progress ?? "{}").games?.length === 1);
});

test("a whole game of Oware by keys alone", async (context) => {
  const page = await visit(context);
  await page.keyboard.press("n");
  await page.getByRole("radio").first().focus();
  for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await page.locator("header").getByText("Oware · 6 pits, 4 stones").waitFor();
  await playToTheEnd(page, (_, number) => page.keyboard.press(number), 48);
});

test("a whole game of Avalanche by touch, on a board that fits 360 pixels", async (context) => {
  const page = await visit(
    context,
    link({ variant: "avalanche", opponent: "beginner", start: `${"9-".repeat(12)}0-0-S` }),
    PHONE,
  );
  for (const target of await page.locator("header button:visible, button.hole").all()) {
    const { x, y, width, height } = await target.boundingBox();
    assert.ok(x >= 0 && y >= 0 && x + width <= 360 && y + height <= 640 && Math.min(width, height) >= 40);
  }
  await playToTheEnd(page, (legal) => legal.tap(), 108);
});

test("a whole game of Togyzkumalak by clicks", async (context) => {
  const start = `${"9-".repeat(18)}0-0-S`;
  const page = await visit(context, link({ variant: "togyzkumalak", opponent: "beginner", start }));
  await playToTheEnd(page, (legal) => legal.click(), 162);
});

test("a whole game of Mangala from a link", async (context) => {
  const page = await visit(context, link({ variant: "mangala", opponent: "beginner" }));
  await playToTheEnd(page, (legal) => legal.click(), 48);
});

test("a tuzdyk is made by touch on a phone, and is still there after a reload", async (context) => {
  const page = await visit(
    context,
    link({ variant: "togyzkumalak", start: `${"9-".repeat(18)}0-0-S`, opponent: "person", moves: "7-9-6-8-1-7-2-7-4" }),
    PHONE,
  );
  await pit(page, "Black pit 3").tap();
  await says(page, "status", "tuzdyk");
  await page.reload();
  await page.getByRole("button", { name: "White pit 6, Black’s tuzdyk" }).waitFor();
});

for (const [how, device, use] of [
  ["touch", PHONE, (control) => control.tap()],
  ["keys", {}, (control) => control.press("Enter")],
]) {
  test(`a lesson, a puzzle and a review by ${how}`, async (context) => {
    const page = await visit(context, "", device);
    await use(button(page, "New to the game? Learn by playing"));
    await use(page.locator(".hole[aria-disabled=false]").first());
    await page.locator(".feedback").waitFor();
    await use(button(page, "Back to the Game"));

    await use(button(page, "Main Menu"));
    await use(page.getByRole("dialog").getByRole("button", { name: "Lessons and Puzzles" }));
    await use(button(page, "Puzzles"));
    await use(page.getByRole("button", { name: /^Puzzle of the Day/ }));
    await page.getByRole("region", { name: "Puzzle of the Day" }).waitFor();
    await use(button(page, "Show Solution"));
    await page.locator("[data-focus]:focus").waitFor();
    await use(button(page, "Back to the Game"));

    await use(pit(page, "South pit 1"));
    await says(page, "status", "Sower sowed");
    await use(button(page, "Main Menu"));
    await use(page.getByRole("dialog").getByRole("button", { name: "Review Game" }));
    await page.getByText("Every cost is proven").waitFor();
    await use(button(page, "Next Mistake").first());
    await shows(page, START);
    await says(page, "status", "pit 3");
  });
}

test("the arrows and Enter reach a pit, whose name says what it would do", async (context) => {
  const page = await visit(context);
  await pit(page, "North pit 6").focus();
  for (const key of ["ArrowDown", "ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
  assert.equal(await focused(page), "South pit 3, 4 stones, ends in South store, free turn");
  await page.keyboard.press("Enter");
  await says(page, "status", /free turn/);
  await shows(page, AFTER_PIT_3);
});

test("a move is shown stone by stone with its sound, and a double click plays only one", async (context) => {
  const page = await visit(context, link({ opponent: "person", start: "13-1-1-1-1-1-4-4-4-4-4-4-0-0-N", moves: "" }), {
    reducedMotion: "no-preference",
  });
  await page.evaluate(() => {
    Object.assign(globalThis, { frames_: new Set(), sounds: 0 });
    const [air, start] = [document.querySelector(".layers canvas:last-child"), AudioBufferSourceNode.prototype.start];
    const look = () => requestAnimationFrame(look) && frames_.add(air.toDataURL().length);
    look();
    AudioBufferSourceNode.prototype.start = function (time) {
      globalThis.sounds++;
      start.call(this, time);
    };
  });
  await pit(page, "North pit 3").dblclick();
  await settled(page);
  await shows(page, "13 1 1 1 1 1 0 4 4 0 5 5 5 1");
  assert.ok((await page.evaluate(() => frames_.size)) > 2);
  await pit(page, "North pit 6").click();
  await page.waitForFunction(() => sounds > 0);
});

test("take-back undoes the computer's answer too, and the game survives a reload", async (context) => {
  const page = await visit(context);
  await page.keyboard.press("3");
  await shows(page, AFTER_PIT_3);
  await settled(page);
  await page.keyboard.press("6");
  await says(page, "status", "Sower sowed");
  await settled(page);
  const played = await counts(page);
  await page.reload();
  await settled(page);
  await shows(page, played);
  await button(page, "Take Back").click();
  await shows(page, AFTER_PIT_3);
  await page.keyboard.press("Control+z");
  await shows(page, START);
});

test("a long search gives way to a move at once", async (context) => {
  const page = await visit(context, link({ opponent: "person", start: `${"12-".repeat(24)}0-0-S` }));
  await page.keyboard.press("v");
  await page.getByRole("button", { name: /^South pit 12,.* value about/ }).waitFor();
  await page.keyboard.press("2");
  await page.getByRole("button", { name: /^North pit 12,.* value about/ }).waitFor({ timeout: 10_000 });
});

test("Move Now stops the computer's search at a numbered level too", async (context) => {
  const page = await visit(context);
  await page.evaluate(() => {
    // The engine is asked for a search that would never end by itself.
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (order) {
      post.call(this, {
        ...order,
        line: order.line?.replace(/^go.*/, "go infinite").replace(/name iq.*/, "name iq value 60"),
      });
    };
  });
  await page.goto(page.url() + link({ opponent: "9", start: `${"12-".repeat(24)}0-0-N` }));
  await button(page, "Move Now").click();
  await says(page, "status", /Sower sow/);
});

test("the hint and the values are the proven ones", async (context) => {
  const page = await visit(context, link({ start: "3-3-3-3-3-3-3-3-0-0-S" }));
  await button(page, "Analysis").click();
  await button(page, "Hint").click();
  await says(page, "status", "Hint: sow pit 2");
  for (const [number, value] of ["−6 proven", "\\+6 proven, best move", "\\+2 proven", "−2 proven"].entries()) {
    await page
      .getByRole("button", { name: new RegExp(`^South pit ${number + 1},.* value .?${value.replace(" ", ".? ")}$`) })
      .waitFor();
  }
});

test("a position typed from a phone gets its best turn, which is ticked off as it is played", async (context) => {
  const page = await visit(context, "", PHONE);
  await choose(page, "Help With a Phone Game");
  await page.getByLabel("South pit 1").focus();
  await page.keyboard.type("1 0 0 3 2 1 999");
  await button(page, "Copy My Row").tap();
  await page.getByText(/960/).first().waitFor();
  await page.getByLabel("South store").fill("9");
  await button(page, "Me").tap();
  await page.getByText(/With best play, you win/).waitFor();
  const steps = page.getByRole("group", { name: "Best Turn" }).locator("b");
  const turn = await steps.allTextContents();
  assert.ok(turn.length >= 4, turn.join());
  for (const [played, move] of turn.entries()) {
    await settled(page);
    assert.equal(await page.locator("b.done").count(), played);
    await pit(page, `South ${move.toLowerCase()}`).tap();
  }
  await says(page, "status", /Your opponent’s turn|You win/);
});

test("New Game names a bad value, keeps the house rules and the coin toss, and a swap is offered", async (context) => {
  const page = await visit(context);
  await page.keyboard.press("n");
  await page.getByLabel("North", { exact: true }).selectOption("Human");
  await page.getByLabel("Who Starts").selectOption("Coin toss");
  await page.getByText("House Rules").click();
  await page.getByLabel(/swap|pie/i).selectOption({ index: 1 });
  for (const game of [/^Three stones/, /^Mancala/]) await page.getByRole("radio", { name: game }).check();
  await page
    .locator("summary")
    .getByText(/pie|swap/i)
    .waitFor();
  await page.getByLabel("Who Starts").selectOption("Coin toss");
  await page.getByLabel("Pits a Side").fill("99");
  await page.getByText("“Pits a Side” must be a whole number from 1 to 16.").waitFor();
  await page.getByLabel("Pits a Side").fill("3");
  await button(page, "Start").click();
  await shows(page, "4 4 4 0 4 4 4 0");
  await page.keyboard.press("1");
  await says(page, "status", /swap/i);
  await button(page, "Swap").click();
  await says(page, "status", /swapped/);
  await page.keyboard.press("n");
  assert.equal(await page.getByLabel("Who Starts").locator("option:checked").textContent(), "Coin toss");
});

test("a tap that Oware forbids says why", async (context) => {
  const page = await visit(
    context,
    link({ variant: "oware", opponent: "person", start: "1-0-0-0-0-2-0-0-0-0-0-0-22-23-S" }),
    PHONE,
  );
  await pit(page, "South pit 1").tap({ force: true });
  await says(page, "status", /feed|give|seeds|stones to/i);
  await shows(page, "1 0 0 0 0 2 22 0 0 0 0 0 0 23");
});

test("a game on the clock is lost on time", async (context) => {
  const page = await visit(context);
  await paste(page, '[South "Human"] [North "Human"] [TimeControl "1+0"] 1');
  await page.getByRole("timer").first().waitFor();
  await page.keyboard.press("1");
  await says(page, "status", "lost on time");
});

test("it starts in the browser's language, and fetches no other", async (context) => {
  const site = await host(SITE);
  const page = await open(context, browser, site, "", { locale: "fr-CA" });
  await button(page, "Menu principal").waitFor();
  assert.equal(await page.locator("html").getAttribute("lang"), "fr");
  const fetched = new Set(site.sent.map(({ name }) => /^data\/(po\/\w+|coach)/.exec(name)?.[1]).filter(Boolean));
  assert.deepEqual([...fetched], ["po/fr"]);
});

for (const [what, device, textSize] of [
  ["at 320 pixels in the dark", { ...PHONE, viewport: { width: 320, height: 568 }, colorScheme: "dark" }, "100%"],
  ["with text at 200%", PHONE, "200%"],
  ["on a desktop", {}, "100%"],
]) {
  test(`${what}, axe finds no fault, nothing runs off the side, and no notice covers a control`, async (context) => {
    const page = await visit(context, link({ pie: "true", opponent: "person", moves: "1" }), device);
    await page.evaluate((size) => document.documentElement.style.setProperty("font-size", size), textSize);
    await page.evaluate(axe.source);
    await page.goto(`${page.url()}#cut-short`);
    await says(page, "alert", "This link is damaged");
    await button(page, "Swap").click({ trial: true });
    await button(page, "Dismiss").click();
    const faults = [];
    for (const keys of ["", "n", "g", "l", "?", "m", "r", "v", "p"]) {
      if (keys) await page.keyboard.press(keys);
      const { violations } = await page.evaluate(() => axe.run());
      faults.push(...violations.map(({ id, nodes }) => `${keys}: ${id} in ${nodes[0].html.slice(0, 100)}`));
      const wide = () =>
        [...document.querySelectorAll("html, main, .list")].some((box) => box.scrollWidth > box.clientWidth + 1);
      if (await page.evaluate(wide)) faults.push(`${keys}: too wide`);
      await page.keyboard.press("Escape");
    }
    assert.deepEqual(faults, []);
  });
}

test("in a phone game a hint on their turn is called theirs, and a tap on the wrong row says why", async (context) => {
  const page = await visit(context, link({ opponent: "phone", moves: "1" }), PHONE);
  const guide = page.getByRole("region", { name: "Help With a Phone Game" });
  await pit(page, "South pit 2").tap({ force: true });
  await guide.getByText(/That pit is/).waitFor();
  await button(page, "Hint").tap();
  await guide.getByText(/^Your opponent’s best turn is/).waitFor();
});
