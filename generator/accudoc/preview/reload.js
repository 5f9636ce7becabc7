// Reloads the page after a change, keeps the reader's place, and shows mistakes over the page.
(() => {
  const { version, errors, warnings } = JSON.parse(document.currentScript.dataset.state);
  const key = `accudoc-place:${location.pathname}`;
  const folds = () => [...document.querySelectorAll("main details")];

  const place = JSON.parse(sessionStorage.getItem(key));
  if (place && !errors.length) sessionStorage.removeItem(key);
  if (place) {
    folds().forEach((fold, index) => (fold.open = place.open[index] ?? false));
    addEventListener("load", () => scrollTo({ left: place.x, top: place.y, behavior: "instant" }));
  }

  if (errors.length || warnings.length) {
    const box = Object.assign(document.createElement("pre"), { id: "accudoc-problems", role: "alert" });
    box.textContent = [...errors, ...warnings.map((text) => `warning: ${text}`)].join("\n\n");
    box.style.cssText = `position:fixed;z-index:99;inset:auto 1rem 1rem;max-height:${errors.length ? 70 : 25}vh;
      margin:0;padding:1rem 1.2rem;overflow:auto;border-radius:10px;box-shadow:0 8px 40px #0008;color:#fff;
      background:${errors.length ? "#7d2200" : "#5c4400"};font:14px/1.5 ui-monospace,monospace;white-space:pre-wrap`;
    document.body.append(box);
  }

  // Short polls hold no connection, so any number of tabs fit the browser's six. A hidden tab asks nothing.
  async function poll() {
    let pause = 50;
    try {
      if (!document.hidden && (await (await fetch("/.accudoc/version")).text()) !== version) {
        const isBlank = !document.querySelector("main");
        const now = { x: scrollX, y: scrollY, open: folds().map((fold) => fold.open) };
        if (!isBlank) sessionStorage.setItem(key, JSON.stringify(now));
        return location.reload();
      }
    } catch {
      pause = 1000; // the server has stopped, and may come back
    }
    setTimeout(poll, pause);
  }
  poll();
})();
