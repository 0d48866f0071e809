// Firefox and WebKitGTK, which the tests can start but not drive. A script that is added to the page plays in them.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { SITE } from "./harness.js";

const COMMANDS = {
  Firefox: 'exec firefox-esr --headless --no-remote --profile "$HOME" "$0"',
  WebKitGTK: 'exec xvfb-run --auto-servernum "$(ls /usr/lib/*/webkit2gtk-4.[01]/MiniBrowser | head -n 1)" "$0"',
};

export const OTHER_BROWSERS = Object.keys(COMMANDS);

export function indexWith(script) {
  return readFileSync(join(SITE, "index.html"), "utf8").replace(
    "</head>",
    `<script type="module" src="${script}"></script>$&`,
  );
}

/** Opens `address` until the test ends. The promise says so if the browser ends sooner. */
export function visit(context, name, address) {
  const home = mkdtempSync(join(tmpdir(), "sower-"));
  // Firefox would otherwise call home.
  writeFileSync(join(home, "user.js"), 'user_pref("network.dns.disabled", true);');
  const env = { PATH: process.env.PATH, HOME: home, NO_AT_BRIDGE: "1" };
  const browser = spawn("sh", ["-c", COMMANDS[name], address], { env, detached: true, stdio: "ignore" });
  const ended = once(browser, "exit").then(([status]) => `it ended with status ${status}`);
  context.after(async () => {
    if (browser.exitCode === null) process.kill(-browser.pid);
    await ended;
    rmSync(home, { recursive: true, maxRetries: 10 });
  });
  return ended;
}
