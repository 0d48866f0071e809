// Games by link, on a static host.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import {
  button,
  choose,
  counts,
  host,
  invite,
  launch,
  open,
  PHONE,
  paste,
  SITE,
  says,
  sharedLink,
  shows,
  sowLast,
  stored,
} from "./harness.js";

let browser;
before(async () => {
  browser = await launch();
});
after(() => browser.close());

async function playTurn(page) {
  await page.waitForSelector("[data-phase=choosing]");
  while (await page.locator("[data-phase=choosing]").count()) await sowLast(page);
  await button(page, "Send Your Move").click();
  return sharedLink(page);
}

test("two browsers play a whole game by link, and each keeps it once", async (context) => {
  const site = await host(SITE);
  const pages = [await open(context, browser, site), await open(context, browser, site, "", PHONE)];
  await invite(pages[0], "<b>Ada</b>", ["Three stones", "By Link"], { "Who Starts": "You" });
  let turns = 0;
  for (; !(await pages[turns % 2].locator("[data-phase=over]").count()); turns++) {
    const [mover, friend] = [pages[turns % 2], pages[1 - (turns % 2)]];
    await friend.goto(await playTurn(mover));
    await shows(friend, await counts(mover));
    if (turns === 0) await says(friend, "status", /<b>Ada<\/b> .*Your turn/);
  }
  assert.ok(turns > 4);
  const texts = [];
  for (const page of pages)
    texts.push(await stored(page, "games/", (all) => all.length === 1 && !all[0].includes('"*"')));
  assert.equal(texts[0][0].split("\n\n")[1], texts[1][0].split("\n\n")[1]);
  await button(pages[0], "Review Game").click();
  await pages[0].getByText("Accuracy").first().waitFor();
});

test("a static host offers no live game, and a game that waits for you comes first", async (context) => {
  const site = await host(SITE);
  const [ada, bo] = [await open(context, browser, site), await open(context, browser, site)];
  await choose(ada, "Play a Friend…");
  await ada.getByRole("radio", { name: /^By Link/ }).waitFor();
  assert.equal(await ada.getByRole("radio", { name: /^Live/ }).count(), 0);
  await ada.keyboard.press("Escape");

  await invite(ada, "Ada", ["Oware"]);
  const link = await playTurn(ada);
  await paste(bo, `Your move: ${link}.`);
  await says(bo, "status", "Your turn");
  assert.equal(await button(bo, "Hint").getAttribute("aria-disabled"), "true");
  await invite(bo, "Bo", ["Mangala"]);
  await playTurn(bo);
  const board = await counts(bo);
  await bo.goto(link.replace("moves=6", "moves=5"));
  await says(bo, "alert", "some of it has been changed on the way");
  assert.equal(await counts(bo), board);
  await choose(bo, "My Games");
  await bo.locator(".listed").nth(1).waitFor();
  assert.match(
    (await bo.locator(".listed").allInnerTexts()).join(),
    /Your turn.*Oware.*Your opponent’s turn.*Mangala/s,
  );
});
