// Light or dark. This runs before the first paint, so that a chosen scheme never flashes.
(() => {
  const root = document.documentElement;
  root.classList.add("scripted");
  const stored = (action) => {
    try {
      return action(localStorage);
    } catch {
      return null; // storage may be forbidden, as on some file:// pages
    }
  };
  const chosen = stored((storage) => storage.getItem("accudoc-scheme"));
  if (chosen) root.dataset.scheme = chosen;

  document.addEventListener("click", (event) => {
    if (!event.target.closest(".scheme")) return;
    const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.scheme = (root.dataset.scheme ?? preferred) === "dark" ? "light" : "dark";
    stored((storage) => storage.setItem("accudoc-scheme", root.dataset.scheme));
  });
})();
