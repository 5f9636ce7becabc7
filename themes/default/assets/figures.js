// Shows a mark's values on hover and focus, moves among marks by arrow keys, and saves a figure as SVG.
(() => {
  const SVG = "http://www.w3.org/2000/svg";
  const STYLES = ["fill", "fill-opacity", "stroke", "stroke-width", "stroke-dasharray", "vector-effect", "opacity",
    "font-size", "font-weight", "text-anchor"];
  const tip = Object.assign(document.createElement("div"), { className: "tip", role: "tooltip", hidden: true });
  document.querySelector("main")?.append(tip);

  function point(mark) {
    document.querySelector(".pointed")?.classList.remove("pointed");
    tip.hidden = !mark;
    if (!mark) return;
    (mark.querySelector("use") ?? mark).classList.add("pointed");
    tip.textContent = mark.ariaLabel;
    const box = mark.getBoundingClientRect();
    const left = box.left + box.width / 2 - tip.offsetWidth / 2;
    const above = box.top - tip.offsetHeight - 8;
    tip.style.left = `${Math.max(4, Math.min(left, document.documentElement.clientWidth - tip.offsetWidth - 4))}px`;
    tip.style.top = `${above > 60 ? above : box.bottom + 8}px`;
  }

  // A figure is one stop for the Tab key, however many marks it has.
  function addMarks(svg) {
    const marks = [...svg.querySelectorAll("title")].map((title, index) => {
      const mark = title.closest("a") ?? title.parentElement;
      mark.ariaLabel = title.textContent;
      mark.tabIndex = index ? -1 : 0;
      if (!mark.matches("a")) mark.role = "img";
      title.remove();
      return mark;
    });
    const markOf = (event) => marks.find((mark) => mark.contains(event.target));
    svg.parentElement.addEventListener("pointerover", (event) => point(markOf(event)));
    svg.parentElement.addEventListener("focusin", (event) => point(markOf(event)));
    for (const name of ["pointerleave", "focusout"]) svg.parentElement.addEventListener(name, () => point(null));
    svg.addEventListener("keydown", (event) => {
      const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
      if (event.key === "Escape") point(null);
      if (!step) return;
      event.preventDefault();
      marks.at((marks.indexOf(markOf(event)) + step) % marks.length).focus();
    });
  }

  function element(name, attributes) {
    const made = document.createElementNS(SVG, name);
    for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
    return made;
  }

  // A copy that needs no style sheet, at the place that the original has in the figure.
  function standalone(svg, origin) {
    const copy = svg.cloneNode(true);
    const copies = [...copy.querySelectorAll("*")];
    svg.querySelectorAll("*").forEach((part, index) => {
      const style = getComputedStyle(part);
      if (style.display === "none") return copies[index].remove();
      for (const name of STYLES) copies[index].setAttribute(name, style.getPropertyValue(name));
      if (part.matches("a")) copies[index].removeAttribute("href");
    });
    const box = svg.getBoundingClientRect();
    const place = { x: box.left - origin.left, y: box.top - origin.top, width: box.width, height: box.height };
    for (const [name, value] of Object.entries({ ...place, overflow: "visible" })) copy.setAttribute(name, value);
    return copy;
  }

  function save(figure) {
    const origin = figure.getBoundingClientRect();
    const height = figure.querySelector(".canvas").getBoundingClientRect().bottom - origin.top + 8;
    const page = getComputedStyle(document.body);
    const file = element("svg", { width: origin.width, height, "font-family": page.fontFamily });
    file.append(document.querySelector(".shapes defs").cloneNode(true));
    file.append(element("rect", { width: "100%", height: "100%", fill: page.backgroundColor }));
    for (const holder of figure.querySelectorAll("figcaption, .legend li")) {
      const range = document.createRange();
      range.selectNode(holder.lastChild);
      const [box] = range.getClientRects();
      const style = getComputedStyle(holder);
      const text = element("text", {
        x: box.left - origin.left, y: box.bottom - origin.top - 4,
        fill: style.color, "font-size": style.fontSize, "font-weight": style.fontWeight,
      });
      text.textContent = holder.textContent;
      file.append(text);
    }
    file.append(...[...figure.querySelectorAll(".legend svg, .canvas > svg")].map((svg) => standalone(svg, origin)));
    const blob = new Blob([new XMLSerializer().serializeToString(file)], { type: "image/svg+xml" });
    const name = `${document.querySelector("h1").textContent} - ${figure.querySelector("figcaption").textContent}.svg`;
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name }).click();
  }

  for (const figure of document.querySelectorAll("figure:has(.canvas)")) {
    addMarks(figure.querySelector(".canvas > svg"));
    const button = Object.assign(document.createElement("button"), {
      className: "save", textContent: "↓ SVG", ariaLabel: "Save as SVG",
    });
    button.addEventListener("click", () => save(figure));
    figure.append(button);
  }
  addEventListener("scroll", () => point(document.activeElement.closest(".canvas [aria-label]")), { passive: true });
})();
