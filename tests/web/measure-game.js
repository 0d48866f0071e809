// Times the page on the unfinished record that it is given on standard input, for tests/benchmarks/features.py.

import { readFileSync } from "node:fs";
import { button, counts, host, launch, paste, SITE, says, settled } from "./harness.js";

async function seconds(action) {
  const began = performance.now();
  await action();
  return (performance.now() - began) / 1000;
}

const [site, browser] = await Promise.all([host(SITE), launch()]);
try {
  const page = await browser.newPage({ reducedMotion: "reduce" });
  const start = await seconds(async () => {
    await page.goto(site.url);
    await settled(page);
    const before = await counts(page);
    await paste(page, readFileSync(0, "utf8"));
    while ((await counts(page)) === before);
  });
  const hint = await seconds(async () => {
    await button(page, "Hint").click();
    await says(page, "status", "Hint: ");
  });
  const review = await seconds(async () => {
    await page.keyboard.press("r");
    await page.getByText(/^(Looking deeper|Proving:|Every cost)/).waitFor();
  });
  console.log(JSON.stringify({ start, hint, review }));
} finally {
  await browser.close();
  site.close();
}
