// A static host on loopback that sends no special headers, and a real Chromium.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const PACKAGE = join(ROOT, "engine/npm/dist");
export const SITE = process.env.SOWER_SITE ?? join(ROOT, "target/web");
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** Serves `folder` below a path of its own. `overrides` gives other contents by name, or null for a missing file. */
export async function host(folder, overrides = {}) {
  const sent = [];
  const server = createServer(async (request, response) => {
    const name = new URL(request.url, "http://127.0.0.1").pathname.replace("/games/sower/", "") || "index.html";
    const file = name in overrides ? overrides[name] : await readFile(join(folder, name)).catch(() => null);
    if (file === null) return response.writeHead(404).end();
    const body = gzipSync(file);
    sent.push({ name, bytes: body.length });
    const type = TYPES[extname(name)] ?? "application/octet-stream";
    response.writeHead(200, { "Content-Type": type, "Content-Encoding": "gzip" }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}/games/sower/`, sent, overrides, close };
}

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Waits until the user may move, or the game is over, and says which. */
export async function settled(page) {
  return (await page.waitForSelector("[data-phase=choosing], [data-phase=over]")).getAttribute("data-phase");
}

/** The counts on the board as a screen reader gets them, in sowing order from South's first pit. */
export async function counts(page) {
  const labels = await page.locator(".hole").evaluateAll((holes) => holes.map((hole) => hole.ariaLabel));
  return labels.map((label) => /, (\d+) stones?/.exec(label)[1]).join(" ");
}

export function pit(page, name) {
  return page.getByRole("button", { name: new RegExp(`^${name},`) });
}

export function button(page, name) {
  return page.getByRole("button", { name, exact: true });
}

/** The end of a link to a game. */
export function link({ start = "4-4-4-4-4-4-4-4-4-4-4-4-0-0-S", ...fields }) {
  return `#${new URLSearchParams({ ...fields, start, format: 1 })}`;
}
