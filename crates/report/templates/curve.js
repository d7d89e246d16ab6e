// One player's curve. It is drawn here, since a page cannot hold thousands of pictures.
const DAY = 86_400_000;
const dateText = (day) => new Date(day * DAY).toISOString().slice(0, 10);

// The multiples of a round step from `low` to `high`, of which there are at `most` so many.
function roundNumbers(low, high, most) {
  const unit = 10 ** Math.floor(Math.log10((high - low) / most));
  const step = Math.max(1, [1, 2, 5, 10].find((times) => times * unit * most >= high - low) * unit);
  const numbers = [];
  for (let at = Math.ceil(low / step) * step; at <= high; at += step) numbers.push(at);
  return numbers;
}

// Days with their labels: the starts of years, or the two ends of a short span.
function dateTicks(first, last, most) {
  const [from, to] = [first, last].map((day) => 1970 + day / 365.2425);
  if (to - from < 2) return [...new Set([first, last])].map((day) => [day, dateText(day)]);
  return roundNumbers(from, to, most).map((year) => [Date.UTC(year) / DAY, year]);
}

// `points` have a day, an Elo, and the interval's reach downwards and upwards.
function drawCurve(points, width) {
  const [height, left, right, top, bottom] = [260, 48, 40, 10, 24];
  const [first, last] = [points[0][0], points.at(-1)[0]];
  const low = Math.min(...points.map(([, elo, down]) => elo - down)) - 10;
  const high = Math.max(...points.map(([, elo, , up]) => elo + up)) + 10;
  const x = (day) => left + (width - left - right) * (last > first ? (day - first) / (last - first) : 0.5);
  const y = (elo) => top + ((height - top - bottom) * (high - elo)) / (high - low);
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  function set(shape, attributes) {
    for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
  }
  function draw(tag, attributes, text = "") {
    const shape = svg.appendChild(document.createElementNS(svg.namespaceURI, tag));
    set(shape, attributes);
    shape.textContent = text;
  }
  const label = `Elo from ${points[0][1]} on ${dateText(first)} to ${points.at(-1)[1]} on ${dateText(last)}`;
  set(svg, { class: "curve", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label });
  for (const elo of roundNumbers(low, high, 6)) {
    draw("line", { x1: left, x2: width - right, y1: y(elo), y2: y(elo) });
    draw("text", { x: left - 6, y: y(elo) + 4, "text-anchor": "end" }, elo);
  }
  for (const [day, text] of dateTicks(first, last, width / 80)) {
    draw("line", { x1: x(day), x2: x(day), y1: top, y2: height - bottom });
    draw("text", { x: x(day), y: height - 6, "text-anchor": "middle" }, text);
  }
  const upper = points.map(([day, elo, , up]) => [x(day), y(elo + up)]);
  const lower = points.map(([day, elo, down]) => [x(day), y(elo - down)]);
  draw("polygon", { points: [...upper, ...lower.reverse()].join(" ") });
  draw("polyline", { points: points.map(([day, elo]) => [x(day), y(elo)]).join(" ") });
  draw("circle", { cx: x(last), cy: y(points.at(-1)[1]), r: 3 });
  return svg;
}
