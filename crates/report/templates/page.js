"use strict";
// Sorting and searching. Without this script, every table still shows in full.

// Rows are shown a batch at a time, which keeps a long list quick and the pictures in reach.
const FIRST_ROWS = 30;
const byName = new Intl.Collator(undefined, { numeric: true }).compare;
const folded = (text) => text.normalize("NFKC").toLowerCase();

// A cell's number, or NaN. "+31/-28" sorts by its width, and "> 5" just above 5.
function number(text) {
  const parts = text.replaceAll(",", "").match(/-?(\d+\.?\d*|∞)/g) ?? [];
  const values = parts.map((part) => Number(part.replace("∞", "Infinity")));
  if (text.includes("/")) return values[0] - values[1];
  return values[0] + (text.startsWith(">") - text.startsWith("<")) * 1e-9;
}

for (const list of document.querySelectorAll(".list")) {
  const search = list.querySelector("input");
  const status = list.querySelector(".status");
  const more = status.querySelector("button");
  const heads = [...list.querySelectorAll("th")];
  const body = list.querySelector("tbody");
  const isNumber = heads.map((head) => "number" in head.dataset);
  const listed = [...body.rows].map((row) => {
    const cells = [...row.cells].map((cell) => cell.textContent);
    const names = cells.filter((_, column) => !isNumber[column]);
    return { row, cells, text: folded((names.length ? names : cells).join(" ")) };
  });
  let rows = listed;
  let limit = FIRST_ROWS;

  function show() {
    const words = folded(search?.value ?? "").split(/\s+/);
    const found = rows.filter(({ text }) => words.every((word) => text.includes(word)));
    const shown = found.slice(0, found.length > 2 * limit ? limit : found.length);
    const fragment = new DocumentFragment();
    for (const { row } of shown) fragment.append(row);
    body.replaceChildren(fragment);
    const [some, all] = [shown, found].map(({ length }) => length.toLocaleString("en"));
    status.firstChild.textContent = found.length ? `Showing ${some} of ${all}.` : "Nothing matches.";
    status.hidden = shown.length === rows.length;
    more.hidden = shown.length === found.length;
  }

  function sort(head, column) {
    // Ranks and names start from the top, and other figures from the greatest.
    const fromLeast = !isNumber[column] || ["#", "Pool"].includes(head.textContent);
    const rising = head.ariaSort ? head.ariaSort === "descending" : fromLeast;
    for (const other of heads) other.ariaSort = null;
    head.ariaSort = rising ? "ascending" : "descending";
    const key = isNumber[column] ? number : String;
    const compare = isNumber[column] ? (a, b) => (a > b) - (a < b) : byName;
    const blank = ([value]) => Number.isNaN(value);
    rows = listed
      .map((row) => [key(row.cells[column] ?? ""), row])
      .sort((a, b) => blank(a) - blank(b) || (rising ? 1 : -1) * compare(a[0], b[0]))
      .map(([, row]) => row);
    show();
  }

  heads.forEach((head, column) => {
    if (!head.textContent) return;
    const button = document.createElement("button");
    button.append(...head.childNodes);
    head.append(button);
    head.addEventListener("click", () => sort(head, column));
  });
  more.addEventListener("click", () => {
    limit *= 10;
    show();
  });
  addEventListener("beforeprint", () => {
    limit = Infinity;
    show();
  });
  if (search) {
    search.hidden = false;
    search.addEventListener("input", show);
  }
  show();
}
