// Sorting and searching. Without this script, every table still shows in full.

// Rows are shown a batch at a time, which keeps a long list quick and the pictures in reach.
const FIRST_ROWS = 30;
const byName = new Intl.Collator(undefined, { numeric: true }).compare;
const folded = (text) => text.normalize("NFKC").toLowerCase();
const squeezed = (text) => folded(text).replace(/\s+/g, "");

// A cell's number, or NaN. "+31/-28" sorts by its width. A limit such as "> 5" is no rating.
function number(text) {
  if (/^[<>] /.test(text)) return NaN;
  const parts = text.replaceAll(",", "").match(/-?(\d+\.?\d*|∞)/g) ?? [];
  const values = parts.map((part) => Number(part.replace("∞", "Infinity")));
  if (text.includes("/")) return values[0] - values[1];
  if (/^\d{4}-\d\d-\d\d$/.test(text)) return Date.parse(text);
  return values[0] + (text.startsWith(">") - text.startsWith("<")) * 1e-9;
}

// Lower is better: the very name, its start, any part of it, or all words apart. -1 is no match.
function likeness(names, query) {
  const [whole, words] = [squeezed(query), folded(query).split(/\s+/)];
  return [
    names.includes(whole),
    names.some((name) => name.startsWith(whole)),
    names.some((name) => name.includes(whole)),
    words.every((word) => names.some((name) => name.includes(word))),
  ].indexOf(true);
}

// A number that the frame's edge cuts can look whole. So the names widen until it is out of sight.
function fit(frame) {
  const table = frame.firstChild;
  table.style.removeProperty("--name");
  frame.classList.remove("fits", "more");
  const fits = table.offsetWidth <= frame.offsetWidth;
  frame.classList.add(fits ? "fits" : "more");
  frame.tabIndex = fits ? -1 : 0;
  const heads = [...table.rows[0].cells];
  const name = heads.find((head) => getComputedStyle(head).left === "0px");
  if (fits || !name) return;
  const edge = table.getBoundingClientRect().left + frame.clientWidth;
  const room = heads.slice(name.cellIndex + 1).map((head) => edge - head.getBoundingClientRect().right);
  const spare = room.findLast((pixels) => pixels >= 0) ?? 0;
  table.style.setProperty("--name", `${name.getBoundingClientRect().width + spare}px`);
}

// A table that can be sorted and searched. Its `view` is kept in the history, for Back and reloads.
class List {
  constructor(element, key) {
    this.element = element;
    this.key = key;
    this.search = element.querySelector("input");
    this.status = element.querySelector(".status");
    this.heads = [...element.querySelectorAll("th")];
    this.titles = this.heads.map((head) => head.textContent);
    this.isNumber = this.heads.map((head) => "number" in head.dataset);
    this.rows = [...element.querySelector("tbody").rows].map((row) => {
      const cells = [...row.cells].map((cell) => cell.textContent);
      const names = cells.filter((_, column) => !this.isNumber[column]);
      return { row, cells, names: (names.length ? names : cells).map(squeezed) };
    });
    this.view = history.state?.[key] ?? { query: "", column: null, limit: FIRST_ROWS };
    this.listen();
    this.show();
  }

  listen() {
    this.heads.forEach((head, column) => {
      if (!head.textContent || this.rows.length < 3) return;
      const button = document.createElement("button");
      button.title = "Sort by this column";
      button.append(...head.childNodes);
      head.append(button);
      head.addEventListener("click", () => this.sortBy(column));
    });
    this.status.lastChild.addEventListener("click", () => this.change({ limit: this.view.limit * 10 }));
    addEventListener("beforeprint", () => this.show(Infinity));
    addEventListener("afterprint", () => this.show());
    if (!this.search) return;
    this.search.hidden = false;
    this.search.value = this.view.query;
    this.search.addEventListener("input", () => this.change({ query: this.search.value, bestFirst: true }));
  }

  change(changes) {
    Object.assign(this.view, changes);
    this.show();
    history.replaceState({ ...history.state, [this.key]: this.view }, "");
  }

  sortBy(column) {
    // Ranks and names start from the top, and other figures from the greatest.
    const fromLeast = !this.isNumber[column] || ["#", "Pool"].includes(this.titles[column]);
    const rising = column === this.view.column ? !this.view.rising : fromLeast;
    this.change({ column, rising, bestFirst: false });
  }

  sorted(rows) {
    const { column, rising } = this.view;
    if (column === null) return rows;
    const key = this.isNumber[column] ? number : String;
    const compare = this.isNumber[column] ? (a, b) => (a > b) - (a < b) : byName;
    // Each pool has its own ranks and its own scale.
    const pools = ["#", "Elo"].includes(this.titles[column]) ? this.titles.indexOf("Pool") : -1;
    const keyed = rows.map((row) => ({ row, pool: Number(row.cells[pools] ?? 0), value: key(row.cells[column] ?? "") }));
    const blank = ({ value }) => Number.isNaN(value);
    keyed.sort((a, b) => a.pool - b.pool || blank(a) - blank(b) || (rising ? 1 : -1) * compare(a.value, b.value));
    return keyed.map(({ row }) => row);
  }

  found() {
    const { query, bestFirst } = this.view;
    if (!query.trim()) return this.sorted(this.rows);
    for (const row of this.rows) row.likeness = likeness(row.names, query);
    const found = this.sorted(this.rows.filter((row) => row.likeness >= 0));
    return bestFirst ? found.sort((a, b) => a.likeness - b.likeness) : found;
  }

  show(limit = this.view.limit) {
    const found = this.found();
    const shown = found.slice(0, found.length > 2 * limit ? limit : found.length);
    const fragment = new DocumentFragment();
    for (const { row } of shown) fragment.append(row);
    this.element.querySelector("tbody").replaceChildren(fragment);
    const order = this.view.rising ? "ascending" : "descending";
    this.heads.forEach((head, column) => (head.ariaSort = column === this.view.column ? order : null));
    const [some, all] = [shown, found].map(({ length }) => length.toLocaleString("en"));
    this.status.firstChild.textContent = found.length ? `Showing ${some} of ${all}.` : "Nothing matches.";
    this.status.hidden = shown.length === this.rows.length;
    this.status.lastChild.hidden = shown.length === found.length;
    fit(this.element.querySelector(".frame"));
  }
}

const lists = [...document.querySelectorAll(".list")].map((element, key) => new List(element, key));
const fitAll = () => document.querySelectorAll(".frame").forEach(fit);
addEventListener("resize", fitAll);
fitAll();
