const SECONDS = { ns: 1e-9, "µs": 1e-6, ms: 1e-3 };
const words = new Intl.Collator("en", { numeric: true });

// A run that did not finish ranks above every run that did.
function amount(text) {
  const [, digits, unit] = text.match(/(-?[\d,.]+(?:e[-+]?\d+)?) ?(\S*)/) ?? [];
  if (text.startsWith("≥") || !digits) return Number.MAX_VALUE;
  return Number(digits.replaceAll(",", "")) * (SECONDS[unit] ?? 1);
}

function sortBy(header) {
  const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of header.parentNode.cells) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const order = header.matches(".n") ? (a, b) => amount(a) - amount(b) : words.compare;
  const body = header.closest("table").tBodies[0];
  const rows = [...body.rows].map((row) => [row.cells[header.cellIndex].textContent, row]);
  rows.sort(([a], [b]) => !a - !b || sign * order(a, b));
  body.append(...rows.map(([, row]) => row));
}

function toggleAll(button) {
  const open = button.textContent === "Unfold all";
  for (const node of button.closest(".tree").querySelectorAll("details")) node.open = open;
  button.textContent = open ? "Fold all" : "Unfold all";
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("th")) sortBy(target.closest("th"));
  if (target.matches(".unfold")) toggleAll(target);
});
