// Real browsers against each other, through the real server.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import {
  button,
  choose,
  counts,
  invite,
  launch,
  open,
  PHONE,
  pit,
  SITE,
  says,
  settled,
  sharedLink,
  shows,
  sowLast,
  stored,
} from "../web/harness.js";
import { indexWith, OTHER_BROWSERS, visit } from "../web/other-browsers.js";
import { startServer } from "./players.js";

let browser;
before(async () => {
  browser = await launch();
});
after(() => browser.close());

async function seatTwo(context, fields = {}) {
  const server = await startServer(context);
  const [ada, bo] = [await open(context, browser, server), await open(context, browser, server, "", PHONE)];
  await invite(ada, "Ada", ["Live"], fields);
  const picture = await ada.getByRole("img", { name: "QR code of the link" }).screenshot();
  const link = execFileSync("zbarimg", ["--quiet", "--raw", "--nodbus", "png:-"], { input: picture }).toString().trim();
  assert.equal(link, await ada.getByLabel("Link", { exact: true }).inputValue());
  assert.match(link, /^http:.*\/#live=[0-9a-f]{12}&format=2$/);
  await bo.goto(link);
  await bo.getByRole("dialog", { name: "Ada invites you to play" }).getByLabel("Your Name").fill("<i>Bo</i>");
  await button(bo, "Accept").click();
  await says(ada, "status", "Your turn");
  await ada.getByRole("dialog").waitFor({ state: "hidden" });
  return { server, ada, bo, link };
}

test("a whole game with clocks, a watcher and a rematch", async (context) => {
  const { server, ada, bo, link } = await seatTwo(context, { Clock: "10 min + 5 s" });
  const watcher = await open(context, browser, server, new URL(link).hash);
  await says(watcher, "status", "You are watching");
  await says(ada, "status", "1 person is watching");
  assert.equal(await button(ada, "Hint").getAttribute("aria-disabled"), "true");
  while (!(await ada.locator("[data-phase=over]").count())) {
    const [mover, friend] = (await ada.locator("[data-phase=choosing]").count()) ? [ada, bo] : [bo, ada];
    await sowLast(mover);
    for (const page of [friend, watcher]) await shows(page, await counts(mover));
    assert.equal(await watcher.locator("[data-phase=choosing]").count(), 0);
  }
  const games = [];
  for (const page of [ada, bo]) games.push(...(await stored(page, "games/", ([text]) => /Result "\d/.test(text))));
  assert.equal(games[0].replace('Seat "South"', 'Seat "North"'), games[1]);
  assert.match(games[0], /North "<i>Bo<\/i>".*%clk/s);
  await stored(watcher, "games/", (all) => all.length === 0);

  await button(ada, "Review Game").click();
  await ada.getByText("Accuracy").first().waitFor();
  await button(bo, "Rematch").click();
  await says(ada, "status", "<i>Bo</i> offers a rematch");
  await button(ada, "Accept").click();
  await says(bo, "status", "Your turn");
  await pit(bo, "South pit 1").click();
  await shows(ada, "0 5 5 5 5 4 0 4 4 4 4 4 4 0");
  await choose(ada, "Resign");
  await ada.getByRole("dialog", { name: "Resign the Game?" }).getByRole("button", { name: "Resign" }).click();
  await says(bo, "status", "Ada resigned");
});

test("a take-back and a draw need consent, and a friend who leaves is shown as away", async (context) => {
  const { ada, bo, server } = await seatTwo(context);
  const start = await counts(ada);
  await sowLast(ada);
  await ada.keyboard.press("u");
  await says(bo, "status", "Ada asks to take a move back");
  await button(bo, "Decline").click();
  await says(ada, "alert", "Your offer was declined");
  await button(ada, "Take Back").click();
  await button(bo, "Accept").click();
  for (const page of [ada, bo]) await shows(page, start);
  await bo.goto("about:blank");
  await says(ada, "status", "<i>Bo</i> is away");
  await sowLast(ada);
  await choose(ada, "Offer a Draw");
  await bo.goto(server.url);
  await says(bo, "status", "Ada offers a draw");
  await button(bo, "Accept").click();
  await says(ada, "status", "Draw agreed");
});

test("the game goes on by itself after a cut, a stall and a restart", async (context) => {
  const { server, ada, bo } = await seatTwo(context, { Clock: "10 min + 5 s" });
  server.cut();
  await pit(ada, "South pit 1").click();
  await shows(bo, "0 5 5 5 5 4 0 4 4 4 4 4 4 0");
  server.stall();
  await pit(bo, "North pit 1").click();
  await shows(ada, "0 5 5 5 5 4 0 0 5 5 5 5 4 0");
  await server.kill();
  await says(ada, "status", "No connection");
  await pit(ada, "South pit 6").click();
  await says(ada, "status", "Your move will be sent");
  await server.start();
  await shows(bo, "0 5 5 5 5 0 1 1 6 6 5 5 4 0");
  await choose(bo, "Share the Link");
  await bo.goto((await sharedLink(bo)).replace(/live=\w+/, "live=00000000abcd"));
  await bo.getByText("The server has no such game").waitFor();
  await bo.keyboard.press("Escape");
  await sowLast(bo);
});

for (const name of OTHER_BROWSERS) {
  test(`${name} plays a whole game against Chromium`, async (context) => {
    const site = mkdtempSync(join(tmpdir(), "sower-"));
    context.after(() => rmSync(site, { recursive: true }));
    cpSync(SITE, site, { recursive: true });
    cpSync(new URL("probe.js", import.meta.url), join(site, "probe.js"));
    writeFileSync(join(site, "index.html"), indexWith("probe.js"));
    const ada = await open(context, browser, await startServer(context, site));
    ada.setDefaultTimeout(120_000);
    await invite(ada, "Ada", ["Live"]);
    visit(context, name, await sharedLink(ada));
    while ((await settled(ada)) !== "over") await sowLast(ada);
    await says(ada, "status", "A draw, 24 each");
  });
}
