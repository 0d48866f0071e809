// A whole game, and a search that is stopped, in Firefox and in WebKitGTK.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { host, link, SITE } from "./harness.js";

const COMMANDS = {
  Firefox: 'exec firefox-esr --headless --no-remote --profile "$HOME" "$0"',
  WebKitGTK: 'exec xvfb-run --auto-servernum "$(ls /usr/lib/*/webkit2gtk-4.[01]/MiniBrowser | head -n 1)" "$0"',
};

for (const [name, command] of Object.entries(COMMANDS)) {
  test(`${name} plays a game, and Move Now stops a search`, { timeout: 180_000 }, async (context) => {
    const index = readFileSync(join(SITE, "index.html"), "utf8").replace(
      "</head>",
      '<script type="module" src="probe.js"></script>$&',
    );
    const site = await host(SITE, {
      "index.html": index,
      "probe.js": readFileSync(new URL("probe.js", import.meta.url)),
    });
    const report = new Promise((resolve) => {
      site.overrides.report = (response) => resolve(decodeURIComponent(response.end().req.url.split("?")[1]));
    });
    const home = mkdtempSync(join(tmpdir(), "sower-"));
    // Firefox would otherwise call home.
    writeFileSync(join(home, "user.js"), 'user_pref("network.dns.disabled", true);');
    const address = site.url + link({ start: "3-3-3-3-3-3-3-3-0-0-S" });
    const env = { PATH: process.env.PATH, HOME: home, NO_AT_BRIDGE: "1" };
    const browser = spawn("sh", ["-c", command, address], { env, detached: true, stdio: "ignore" });
    const ended = once(browser, "exit").then(([status]) => `it ended with status ${status}`);
    context.after(async () => {
      if (browser.exitCode === null) process.kill(-browser.pid);
      await ended;
      site.close();
      rmSync(home, { recursive: true, maxRetries: 10 });
    });
    assert.equal(await Promise.race([report, ended]), "played and stopped");
  });
}
