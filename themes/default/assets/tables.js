// Sorts and filters tables.
(() => {
  const FILTER_FROM = 12;
  const SIZES = { k: 2 ** 10, K: 2 ** 10, M: 2 ** 20, G: 2 ** 30, T: 2 ** 40 };
  const collator = new Intl.Collator("en", { numeric: true });

  // A number, a size such as 12kB, or text; null for an empty cell, which always sorts last.
  function valueOf(cell) {
    const text = (cell.firstChild?.textContent ?? "").trim();
    if (text === "" || text === "–") return null;
    const plain = text.replaceAll("−", "-");
    const match = plain.match(/^([-+]?\d[\d,]*(?:\.\d+)?(?:e[-+]?\d+)?)(?:%| pt| ?([kKMGT])?i?B)?$/);
    return match ? Number(match[1].replaceAll(",", "")) * (SIZES[match[2]] ?? 1) : text;
  }

  function compare(a, b) {
    if (typeof a !== typeof b) return typeof a === "number" ? -1 : 1;
    return typeof a === "number" ? a - b : collator.compare(a, b);
  }

  function sort(table, heading) {
    const sign = heading.ariaSort === "ascending" ? -1 : 1;
    for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
    heading.ariaSort = sign > 0 ? "ascending" : "descending";
    const rows = [...table.tBodies[0].rows].map((row) => [valueOf(row.cells[heading.cellIndex]), row]);
    rows.sort(([a], [b]) => (a === null || b === null ? (a === null) - (b === null) : sign * compare(a, b)));
    table.tBodies[0].append(...rows.map(([, row]) => row));
  }

  function addSorting(table) {
    for (const heading of table.tHead.rows[0].cells) {
      const button = Object.assign(document.createElement("button"), {
        className: "sort", ariaLabel: `Sort by ${heading.textContent}`,
      });
      heading[heading.matches(".n") ? "prepend" : "append"](button);
      heading.addEventListener("click", (event) => event.target.closest("a") || sort(table, heading));
    }
  }

  function addFilter(table) {
    const input = Object.assign(document.createElement("input"), {
      type: "search", className: "filter", placeholder: "Filter rows", ariaLabel: "Filter rows",
    });
    input.addEventListener("input", () => {
      const words = input.value.toLowerCase().split(/\s+/);
      for (const row of table.tBodies[0].rows) {
        const text = [...row.cells].map((cell) => cell.textContent).join(" ").toLowerCase();
        row.style.display = words.every((word) => text.includes(word)) ? "" : "none";
      }
    });
    (table.closest(".scroll") ?? table).before(input);
  }

  for (const table of document.querySelectorAll("main table:has(> thead):has(> tbody)")) {
    const rows = table.tBodies[0].rows.length;
    if (rows > 2 && !table.closest(".scorecard")) addSorting(table);
    if (rows > FILTER_FROM) addFilter(table);
    if (!table.closest(".scroll")) table.tabIndex = 0;
  }
})();
