// Runs in the page, in a browser that the tests can't drive, and tells the host how far it got.

const status = () => document.querySelector("p.unseen")?.textContent;
const button = (name) => [...document.querySelectorAll("button")].find((each) => each.textContent === name);
const playable = () => [...document.querySelectorAll(".hole[aria-disabled=false]")].at(-1);

async function until(condition) {
  for (let tries = 0; tries < 1200 && !condition(); tries++) await new Promise((resolve) => setTimeout(resolve, 50));
  if (!condition()) throw new Error(`gave up on ${condition} at “${status()}”`);
  return condition();
}

async function play() {
  const isOver = () => document.querySelector("[data-phase=over]");
  while (!isOver()) {
    await until(() => isOver() || playable() || document.querySelector(".layers")?.click());
    playable()?.click();
  }

  // The engine is asked for a search that only `stop` can end.
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (order) {
    post.call(this, { ...order, line: order.line?.replace(/^go.*/, "go infinite") });
  };
  location.hash = `opponent=maximum&start=${"12-".repeat(24)}0-0-N&format=1`;
  await until(() => button("Move Now"));
  button("Move Now").click();
  await until(() => /Sower sow/.test(status()));
  return document.querySelector("[role=alert]").textContent || "played and stopped";
}

await fetch(`report?${encodeURIComponent(await play().catch(String))}`);
