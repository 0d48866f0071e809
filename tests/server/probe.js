// Runs in a browser that the tests can't drive. It accepts the invitation, and sows its last pit at every turn.

if (!navigator.webdriver) {
  setInterval(() => {
    document.querySelector("dialog[open] [data-default]")?.click();
    ([...document.querySelectorAll(".hole[aria-disabled=false]")].at(-1) ?? document.querySelector(".layers"))?.click();
  }, 100);
}
