// The page under what hosts and networks really do: caching, redirects, updates, stalls and no network at all.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import {
  button,
  counts,
  dataPath,
  host,
  launch,
  link,
  open,
  pit,
  playToTheEnd,
  ROOT,
  SITE,
  says,
  settled,
} from "./harness.js";

const PROVEN_HINT = "Hint: sow pit 3";
const DOWNLOAD_FAILED = /^A download has failed\. Sower will keep trying\.Try Again$/;
const USUAL_DATA = await Promise.all(
  ["weights", "ordering", "book"].map((kind) => dataPath(`${kind}/kalah-6-standard.bin`)),
);

let browser;
before(async () => {
  browser = await launch();
});
after(() => browser.close());

const visit = (context, site, address) => open(context, browser, site, address);

/** Waits until the page and the usual board's data are kept for use offline. */
function kept(page) {
  return page.evaluate(async (files) => {
    await navigator.serviceWorker.ready;
    for (const file of files) {
      for (let tries = 0; tries < 600 && !(await caches.match(file)); tries++) {
        await new Promise((resolve) => setTimeout(resolve, 100));
      }
    }
  }, USUAL_DATA);
}

async function reloadOffline(page, site) {
  site.close();
  await page.context().setOffline(true);
  await page.reload();
  await settled(page);
}

/** The site as it is built from other sources: its style differs, and so does the book of the usual board. */
function laterBuild(context) {
  const copy = mkdtempSync(join(tmpdir(), "sower-"));
  context.after(() => rmSync(copy, { recursive: true }));
  const [statics, engine, site] = ["static", "engine", "site"].map((name) => join(copy, name));
  cpSync(join(ROOT, "gui/web/static"), statics, { recursive: true });
  appendFileSync(join(statics, "style.css"), ":root { --later: 1; }");
  cpSync(join(ROOT, "engine/npm/dist"), engine, { recursive: true });
  const book = USUAL_DATA[2].replace(/\.\w+\.bin/, ".later.bin");
  execFileSync("mv", [join(engine, USUAL_DATA[2]), join(engine, book)]);
  execFileSync("sed", ["-i", `s|${USUAL_DATA[2].slice(5)}|${book.slice(5)}|`, join(engine, "files.js")]);
  execFileSync(join(ROOT, "gui/web/assemble"), [statics, engine, site]);
  return { site, book };
}

test("after one visit it works offline, says what it lacks, and Maximum still moves", async (context) => {
  const site = await host(SITE);
  const page = await visit(context, site);
  await kept(page);
  await reloadOffline(page, site);
  await button(page, "Hint").click();
  await says(page, "status", PROVEN_HINT);
  await playToTheEnd(page, (legal) => legal.click(), 48);

  await page.goto(site.url + link({ start: `${"5-".repeat(18)}0-0-S`, opponent: "maximum" }));
  await page.getByText("9 pits").waitFor();
  await button(page, "Hint").click();
  await says(page, "alert", DOWNLOAD_FAILED);
  await pit(page, "South pit 1").click();
  await says(page, "status", "Sower sowed");
  await says(page, "alert", "Sower played at IQ 9");
});

test("an update under max-age is offered, keeps the game, and works offline at once", async (context) => {
  const [site, later] = [await host(SITE), laterBuild(context)];
  site.headers = { "Cache-Control": "max-age=31536000" };
  const page = await visit(context, site);
  await kept(page);
  await page.reload();
  await page.goto(site.url + link({ opponent: "person", moves: "3" }));
  await pit(page, "South pit 4, 5 stones").waitFor();
  const game = await counts(page);

  [site.folder, site.sent.length] = [later.site, 0];
  await page.reload();
  await says(page, "alert", "A new version of Sower is ready.");
  await Promise.all([page.waitForEvent("load"), button(page, "Reload").click()]);
  assert.deepEqual(
    site.sent.map(({ name }) => name).filter((name) => /^data|wasm$/.test(name)),
    [later.book],
  );
  await reloadOffline(page, site);
  assert.equal(await page.evaluate(() => getComputedStyle(document.body).getPropertyValue("--later")), "1");
  assert.equal(await counts(page), game);
  assert.equal(await page.evaluate((old) => caches.match(old), USUAL_DATA[2]), undefined);
  await button(page, "Hint").click();
  await says(page, "status", "Hint: sow pit 6");
});

for (const [what, overrides, address] of [
  ["redirects its folder", { "": (response) => response.writeHead(302, { Location: "index.html" }).end() }, ""],
  ["forbids its folder", { "": (response) => response.writeHead(403).end() }, "index.html?from=a-friend"],
]) {
  test(`a host that ${what} serves a second visit, and one offline`, async (context) => {
    const site = await host(SITE, overrides);
    const page = await visit(context, site, address);
    await kept(page);
    await page.goto(site.url);
    await reloadOffline(page, site);
    assert.equal(await counts(page), "4 4 4 4 4 4 0 4 4 4 4 4 4 0");
  });
}

test("with the data stalled, a move after Hint is played and Maximum answers", async (context) => {
  const site = await host(SITE, { [USUAL_DATA[0]]: () => {} });
  const page = await visit(context, site, link({ opponent: "maximum" }));
  await button(page, "Hint").click();
  await says(page, "status", "Looking for the best turn");
  await pit(page, "South pit 1").click();
  await says(page, "status", "Sower sowed");
  await says(page, "alert", "Sower played at IQ 9");
});

test("a download that failed is one sentence, and Try Again gets the hint", async (context) => {
  const site = await host(SITE, { [USUAL_DATA[0]]: null });
  const page = await visit(context, site);
  await button(page, "Hint").click();
  await says(page, "alert", DOWNLOAD_FAILED);
  delete site.overrides[USUAL_DATA[0]];
  await button(page, "Try Again").click();
  await says(page, "status", PROVEN_HINT);
  assert.equal(await page.getByRole("alert").textContent(), "");
});

test("it can be installed, and has the icon that an iPhone wants", async (context) => {
  const site = await host(SITE);
  const page = await visit(context, site);
  const session = await page.context().newCDPSession(page);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  // Every context of a test is a private one.
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );
  const { icons } = JSON.parse(readFileSync(join(SITE, "manifest.json")));
  const apple = await page.locator("link[rel=apple-touch-icon]").getAttribute("href");
  const widths = [apple, ...icons.slice(1).map(({ src }) => src)].map((name) =>
    readFileSync(join(SITE, name)).readUInt32BE(16),
  );
  assert.deepEqual(widths, [180, 192, 512]);
});
