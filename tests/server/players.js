// The real server on loopback, and what stands between it and a browser.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { ROOT, SITE } from "../web/harness.js";

const PROGRAM = process.env.SOWER_SERVER ?? join(ROOT, "target/debug/sower-server");

/** Players reach the server through a relay, which keeps its address across restarts, and can be made to fail. */
export async function startServer(context, site = SITE) {
  const folder = mkdtempSync(join(tmpdir(), "sower-"));
  let [child, port] = [];
  const start = async () => {
    child = spawn(PROGRAM, ["--listen", "127.0.0.1:0", "--page", site], {
      cwd: folder,
      stdio: ["ignore", "pipe", "inherit"],
    });
    port = /:(\d+)/.exec((await once(createInterface({ input: child.stdout }), "line"))[0])[1];
  };
  const kill = () => child.kill("SIGKILL") && once(child, "exit");
  const pairs = new Set();
  const relay = createServer((near) => {
    const pair = [near, connect(port, "127.0.0.1")];
    pairs.add(pair);
    near.pipe(pair[1]).pipe(near);
    for (const end of pair) end.on("error", () => {}).on("close", () => pairs.delete(pair) && cut(pair));
  });
  const cut = (pair) => pair.map((end) => end.destroy());
  await start();
  await once(relay.listen(0, "127.0.0.1"), "listening");
  context.after(async () => {
    relay.close();
    await kill();
    rmSync(folder, { recursive: true });
  });
  return {
    url: `http://127.0.0.1:${relay.address().port}/`,
    start,
    kill,
    close() {},
    cut: () => [...pairs].map(cut),
    /** The open connections stay open, and carry nothing more. */
    stall: () => [...pairs].flat().map((end) => end.unpipe().pause()),
  };
}
