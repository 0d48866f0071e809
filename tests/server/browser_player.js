// Accepts the invitation of a link in Chromium, plays the game out, and prints the record that the page has kept.

import { button, launch, settled, sowLast, stored } from "../web/harness.js";

const browser = await launch();
// The link leads through a proxy with a certificate of the test's own.
const page = await browser.newPage({ reducedMotion: "reduce", ignoreHTTPSErrors: true, serviceWorkers: "block" });
page.setDefaultTimeout(120_000);
await page.goto(process.argv[2]);
await page.getByLabel("Your Name").fill("<b>Bo</b>");
await button(page, "Accept").click();
while ((await settled(page)) !== "over") await sowLast(page);
console.log(...(await stored(page, "games/", ([text]) => /Result "\d/.test(text))));
await browser.close();
