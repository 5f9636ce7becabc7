// What must be right at the first paint: light or dark, and the place in the sidebar.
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

  document.addEventListener("DOMContentLoaded", () => {
    // A long sidebar starts at the reader's place.
    const here = document.querySelector(".sidebar .here");
    if (here && here.offsetTop > innerHeight * 0.8) here.closest(".sidebar").scrollTop = here.offsetTop - innerHeight / 2;
  });

  document.addEventListener("click", (event) => {
    if (!event.target.closest(".scheme")) return;
    const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.scheme = (root.dataset.scheme ?? preferred) === "dark" ? "light" : "dark";
    stored((storage) => storage.setItem("accudoc-scheme", root.dataset.scheme));
  });
})();
