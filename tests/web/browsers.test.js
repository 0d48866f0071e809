// A whole game, and a search that is stopped, in Firefox and in WebKitGTK.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { host, link, SITE } from "./harness.js";
import { indexWith, OTHER_BROWSERS, visit } from "./other-browsers.js";

for (const name of OTHER_BROWSERS) {
  test(`${name} plays a game, and Move Now stops a search`, { timeout: 180_000 }, async (context) => {
    const site = await host(SITE, {
      "index.html": indexWith("probe.js"),
      "probe.js": readFileSync(new URL("probe.js", import.meta.url)),
    });
    const report = new Promise((resolve) => {
      site.overrides.report = (response) => resolve(decodeURIComponent(response.end().req.url.split("?")[1]));
    });
    const ended = visit(context, name, site.url + link({ start: "3-3-3-3-3-3-3-3-0-0-S" }));
    context.after(site.close);
    assert.equal(await Promise.race([report, ended]), "played and stopped");
  });
}
