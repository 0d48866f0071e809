// Takes pictures of the page in its main states, to be looked at: node tests/web/screenshots.js FOLDER [NAME...]

import { join } from "node:path";
import { host, launch, link, PHONE, pit, SITE, settled } from "./harness.js";

const DESKTOP = { viewport: { width: 990, height: 630 } };
const DARK = { colorScheme: "dark" };
const MIDDLE_GAME = { moves: "3-6-2-1-1-4" };
const CROWDED = { start: `${"30-".repeat(32)}0-0-S` };

const TUZDYK = { variant: "togyzkumalak", start: `${"9-".repeat(18)}0-0-S`, moves: "7-9-6-8-1-7-2-7-4-3" };

const showValues = async (page) => {
  await page.keyboard.press("v");
  await page.keyboard.press("h");
  await page.getByRole("button", { name: /value/ }).first().waitFor();
};

const press =
  (...keys) =>
  async (page) => {
    for (const key of keys) await page.keyboard.press(key, { delay: 300 });
  };

const SCENES = {
  desktop: [DESKTOP, MIDDLE_GAME, (page) => pit(page, "South pit 2").hover()],
  "desktop-values": [{ ...DESKTOP, ...DARK }, MIDDLE_GAME, showValues],
  "desktop-crowded": [DESKTOP, CROWDED, showValues],
  "desktop-one-pit": [DESKTOP, { start: "3-3-0-0-S" }],
  "desktop-review": [DESKTOP, MIDDLE_GAME, press("r", "Shift", "Shift", "Shift", "Alt+ArrowDown")],
  "desktop-togyzkumalak": [DESKTOP, TUZDYK],
  "phone-togyzkumalak": [{ ...PHONE, ...DARK }, TUZDYK],
  "phone-mangala": [PHONE, { variant: "mangala", moves: "5" }],
  phone: [PHONE, MIDDLE_GAME, press("h")],
  "phone-lesson": [{ ...PHONE, ...DARK }, MIDDLE_GAME, press("l", "Enter")],
  "phone-avalanche": [
    { ...PHONE, ...DARK },
    { variant: "avalanche", opponent: "phone" },
  ],
  "phone-crowded": [PHONE, CROWDED],
  "phone-sideways": [{ ...PHONE, viewport: { width: 640, height: 360 } }, MIDDLE_GAME],
  "phone-new-game": [PHONE, MIDDLE_GAME, press("n")],
  "phone-position": [{ ...PHONE, ...DARK }, MIDDLE_GAME, press("p")],
  "phone-damaged-link": [PHONE, { moves: "3-3" }],
};

const [folder, ...names] = process.argv.slice(2);
const [site, browser] = await Promise.all([host(SITE), launch()]);
for (const name of names.length > 0 ? names : Object.keys(SCENES)) {
  const [device, game, act] = SCENES[name];
  const page = await browser.newPage({ ...device, reducedMotion: "reduce" });
  page.on("pageerror", console.error);
  await page.goto(site.url + link(game));
  await settled(page);
  await act?.(page);
  await page.waitForTimeout(500);
  await page.screenshot({ path: join(folder, `web-${name}.png`) });
  await page.close();
}
await browser.close();
site.close();
