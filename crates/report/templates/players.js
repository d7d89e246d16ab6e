// A view for each player, at the address #player=NAME. `players.rs` describes the data.
const whole = document.querySelector("#whole");
const view = make("article");
const pageTitle = document.title;
// By name, each listed player's cells, by the titles of their columns.
const figuresOf = new Map();
let listPlace = 0;

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function* groups(numbers = [], size) {
  for (let at = 0; at < numbers.length; at += size) yield numbers.slice(at, at + size);
}

const link = (name) => make("a", { href: `#player=${encodeURIComponent(name)}` }, name);
const named = (player) => (figuresOf.has(PLAYERS.names[player]) ? link : String)(PLAYERS.names[player]);
const figure = (player, title) => figuresOf.get(PLAYERS.names[player])?.()[title] ?? "";
const thousands = (count) => count.toLocaleString("en");
const percent = (share) => `${(100 * share).toFixed(1)}%`;
const chance = (whole) => ({ 0: "<1%", 100: ">99%" })[whole] ?? `${whole}%`;

// A table whose first column has names. `own` is the index of the row that stands out.
function table(titles, rows, own) {
  const heads = titles.map((title) => make("th", { scope: "col" }, title));
  for (const head of heads.slice(1)) head.dataset.number = "";
  const lines = rows.map((cells) => make("tr", {}, ...cells.map((cell) => make("td", {}, cell))));
  if (lines[own]) lines[own].ariaCurrent = "true";
  const [head, body] = [make("thead", {}, make("tr", {}, ...heads)), make("tbody", {}, ...lines)];
  const status = make("p", { className: "status" }, make("span"), make("button", {}, "Show more"));
  const frame = make("div", { className: "scroll frame" }, make("table", { className: "name1 words1" }, head, body));
  const list = make("div", { className: "list" }, frame, status);
  if (rows.length > FIRST_ROWS) list.prepend(make("input", { type: "search", placeholder: "Search", ariaLabel: "Search" }));
  return list;
}

function section(title, note, content) {
  return make("section", {}, make("h2", {}, title), make("p", { className: "note" }, note), content);
}

// Each from this player's side: the opponent, the wins, draws and losses, and the expected score.
function matchupsOf(player) {
  const found = [];
  PLAYERS.matchups.forEach((numbers, owner) => {
    for (const [other, wins, draws, losses, thousandths] of groups(numbers, 5)) {
      const [games, expected] = [wins + draws + losses, thousandths < 0 ? NaN : thousandths / 1000];
      if (owner === player) found.push({ other, games, wins, draws, losses, expected });
      if (other === player) found.push({ other: owner, games, wins: losses, draws, losses: wins, expected: 1 - expected });
    }
  });
  return found.sort((a, b) => b.games - a.games || a.other - b.other);
}

// Its wins, draws and losses, each with its title, if the page has all its games.
function results(player) {
  const matchups = matchupsOf(player);
  const total = (title) => matchups.reduce((sum, matchup) => sum + matchup[title.toLowerCase()], 0);
  if (thousands(total("Games")) !== figure(player, "Games")) return [];
  return ["Wins", "Draws", "Losses"].map((title) => [title, thousands(total(title))]);
}

function opponents(player) {
  const matchups = matchupsOf(player);
  const rows = matchups.map(({ other, games, wins, draws, losses, expected }) => [
    named(other),
    thousands(games),
    percent((wins + draws / 2) / games),
    Number.isNaN(expected) ? "" : percent(expected),
    ...[wins, draws, losses].map(thousands),
    figure(other, "Elo"),
  ]);
  const all = PLAYERS.opponents[player] ?? rows.length;
  const part = all > rows.length ? ` The page has ${rows.length} of its ${thousands(all)} opponents, with those that it met most.` : "";
  const titles = ["Opponent", "Games", "Score", "Expected", "Wins", "Draws", "Losses", "Their Elo"];
  return section("Opponents", `Expected is the score that the ratings predict for those games.${part}`, table(titles, rows));
}

function neighbours(player) {
  const rows = [];
  PLAYERS.neighbours.forEach((numbers, above) => {
    for (const [below, whole] of groups(numbers, 2)) {
      if (below === player) rows.push([above, 100 - whole]);
      if (above === player) rows.push([below, whole]);
    }
  });
  if (!rows.length) return "";
  const cells = rows.map(([other, whole]) => [named(other), figure(other, "#"), figure(other, "Elo"), chance(whole)]);
  const note = `The chance that ${PLAYERS.names[player]} is truly the stronger of the two.`;
  return section("Neighbours in the list", note, table(["Player", "#", "Elo", "Chance"], cells));
}

function family(player) {
  const [name, versions] = PLAYERS.families.find(([, versions]) => versions.includes(player)) ?? [];
  if (!name) return "";
  const known = Object.keys(figuresOf.get(PLAYERS.names[player])());
  const titles = known.filter((title) => /^(Elo|Games|.*% interval)$/.test(title));
  const rows = versions.map((version) => [named(version), ...titles.map((title) => figure(version, title))]);
  return section("Family", `The versions of ${name}, from the oldest on.`, table(["Version", ...titles], rows, versions.indexOf(player)));
}

function curve(player) {
  const points = [...groups(PLAYERS.curves[player], 4)];
  if (!points.length) return "";
  return section("Curve", "Its Elo at each date. The band is the interval.", drawCurve(points, view.clientWidth));
}

function showPlayer(name) {
  const player = PLAYERS.names.indexOf(name);
  const figures = Object.entries(figuresOf.get(name)()).filter(([title, cell]) => cell && !/^(Name|Superiority)/.test(title));
  if (!figure(player, "Wins")) figures.push(...results(player));
  const card = ([title, cell]) => make("div", {}, make("dt", {}, title === "#" ? "Rank" : title), make("dd", {}, make("b", {}, cell)));
  view.append(
    make("p", { className: "back" }, make("a", { href: "#" }, `← ${pageTitle}`)),
    make("h1", {}, name),
    make("div", { className: "answer" }, make("dl", { className: "figures" }, ...figures.map(card))),
    ...[curve, neighbours, opponents, family].map((part) => part(player)),
  );
  view.querySelectorAll(".list").forEach((element, key) => new List(element, `view ${key}`));
}

function route() {
  const name = new URLSearchParams(location.hash.slice(1)).get("player");
  const [wasPlayer, isPlayer] = [whole.hidden, figuresOf.has(name)];
  if (isPlayer && !wasPlayer) listPlace = scrollY;
  whole.hidden = isPlayer;
  view.replaceChildren();
  document.title = isPlayer ? `${name} – ${pageTitle}` : pageTitle;
  if (isPlayer) showPlayer(name);
  // A new entry of the history starts with no state.
  else for (const list of lists) list.change({});
  fitAll();
  if (isPlayer || wasPlayer) scrollTo(0, isPlayer ? 0 : listPlace);
}

for (const { element, titles, rows } of lists) {
  if (!("players" in element.dataset)) continue;
  const column = titles.indexOf("Name");
  for (const { row, cells } of rows) {
    figuresOf.set(cells[column], () => Object.fromEntries(titles.map((title, at) => [title, cells[at]])));
    row.cells[column].replaceChildren(link(cells[column]));
  }
}
whole.after(view);
addEventListener("hashchange", route);
route();
