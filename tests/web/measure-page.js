// Measures the page as a phone has it, in Chromium: node tests/web/measure-page.js

import { readdirSync } from "node:fs";
import { host, launch, link, PHONE, SITE, settled } from "./harness.js";

const SLOWDOWN = 4;
/** A frame that comes later than this has missed one of a screen of 60 Hz. */
const LATE_MILLISECONDS = 25;

const [site, browser] = await Promise.all([host(SITE), launch()]);
const page = await browser.newPage({ ...PHONE, deviceScaleFactor: 2 });
const session = await page.context().newCDPSession(page);
const slow = (rate) => session.send("Emulation.setCPUThrottlingRate", { rate });
const kilobytes = (sent) =>
  Math.round(
    [...new Map(sent.map((file) => [file.name, file.bytes])).values()].reduce((sum, bytes) => sum + bytes) / 1000,
  );
const summary = (times) =>
  `median ${times.toSorted((a, b) => a - b)[times.length >> 1].toFixed(0)} ms, worst ${Math.max(...times).toFixed(0)} ms`;

const engine = readdirSync(SITE).find((name) => /^sower.*wasm$/.test(name));
await slow(SLOWDOWN);
await page.goto(site.url + link({ opponent: "3" }));
await settled(page);
const playable = await page.evaluate(() => performance.now());
const early = site.sent.filter(({ name }) => name !== engine && !name.startsWith("data/"));
await page.waitForTimeout(3000);
console.log(
  `playable after ${kilobytes(early)} kB and ${playable.toFixed(0)} ms; a first visit is ${kilobytes(site.sent)} kB`,
);

await page.evaluate(() => {
  Object.assign(globalThis, { taps: [], gaps: [] });
  // A tap is answered when the frame after it has been painted.
  const note = ({ timeStamp }) =>
    requestAnimationFrame(() => setTimeout(() => taps.push(performance.now() - timeStamp)));
  addEventListener("pointerup", note, true);
  const watch = (last) =>
    requestAnimationFrame(
      (now) => watch(now) + (/ sows? /.test(document.querySelector(".words h2").textContent) && gaps.push(now - last)),
    );
  watch(performance.now());
});
while ((await settled(page)) !== "over") {
  const { x, y, width, height } = await page.locator(".hole[aria-disabled=false]").last().boundingBox();
  await page.touchscreen.tap(x + width / 2, y + height / 2);
  await page.waitForTimeout(500);
}
const { taps, gaps } = await page.evaluate(() => ({ taps, gaps }));
console.log(`${taps.length} taps: ${summary(taps)}`);
console.log(
  `${gaps.length} frames of sowing: ${summary(gaps)}, ${gaps.filter((gap) => gap > LATE_MILLISECONDS).length} late`,
);

await slow(1);
const began = performance.now();
await page.keyboard.press("r");
await page.getByText("Every cost is proven").waitFor();
console.log(`the review of that game, at full speed: ${(performance.now() - began).toFixed(0)} ms`);
await browser.close();
site.close();
