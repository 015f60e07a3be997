// Heat-coloured tables. A `sheet` describes one: its name, title and notes, its kind, and
// `figure(row, column)`.

// Strings among the children become text, never markup.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function blend(stops, share) {
  const place = Math.min(Math.max(share, 0), 1) * (stops.length - 1);
  const index = Math.min(Math.floor(place), stops.length - 2);
  const mix = (from, channel) => from + (stops[index + 1][channel] - from) * (place - index);
  return stops[index].map(mix).map(Math.round);
}

// Black or white, whichever has the more contrast.
function inkOn(colour) {
  const linear = (c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
  const [red, green, blue] = colour.map((channel) => linear(channel / 255));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 ? "#000" : "#fff";
}

function largest(sheets, rows) {
  let most = 0;
  for (const sheet of sheets) {
    for (const row of rows) {
      for (const column of data.columns.labels.keys()) {
        most = Math.max(most, Math.abs(bestOf(sheet.figure(row, column)) ?? 0));
      }
    }
  }
  return most;
}

// Whole percentages, and gaps to a tenth of a point; means keep about three digits.
function tablePlace({ chance, gap }, most) {
  if (chance) return gap ? -1 : 0;
  return most < 20 ? -2 : most < 200 ? -1 : 0;
}

function heatCell(figure, kind, most) {
  const text = brief(figure, tablePlace(kind, most), kind);
  const cell = element("td", { tabIndex: -1 }, text);
  const value = bestOf(figure);
  if (value === null) return Object.assign(cell, { className: "missing", ariaLabel: "not computed" });
  if (figure.exact === null) cell.className = "estimated";
  const share = value === 0 ? 0 : value / most;
  const colour = kind.gap ? blend(data.diverging, (share + 1) / 2) : blend(data.rising, share);
  Object.assign(cell.style, { background: `rgb(${colour})`, color: inkOn(colour) });
  return cell;
}

// `most` is the value with the darkest colour.
function heatTable(sheet, rows, most) {
  const { title, labels } = data.columns;
  const corner = element("th", { rowSpan: 2, scope: "col", className: "corner" }, data.rows.title);
  const spanner = element("th", { colSpan: labels.length }, element("span", {}, title));
  const head = element(
    "thead",
    {},
    element("tr", {}, corner, spanner),
    element("tr", {}, ...labels.map((label) => element("th", { scope: "col" }, label))),
  );
  const line = (row) => {
    const cells = labels.map((_, column) => heatCell(sheet.figure(row, column), sheet.kind, most));
    const label = element("div", {}, data.rows.labels[row]);
    return element("tr", {}, element("th", { scope: "row" }, label), ...cells);
  };
  const table = element("table", { role: "grid", ariaLabel: sheet.name }, head);
  table.append(element("tbody", {}, ...rows.map(line)));
  table.querySelector("td").tabIndex = 0;

  const subtitle = sheet.title === sheet.name ? "" : sheet.title;
  return element(
    "div",
    { className: "heat" },
    element("h3", {}, sheet.name, " ", element("small", {}, subtitle)),
    element("div", { className: "box" }, table),
    ...sheet.notes.map((note) => element("p", {}, note)),
  );
}

// The cell to which a key leads, if any.
function neighbour(cell, key) {
  const line = cell.parentElement;
  const lines = line.parentElement.rows;
  const [y, x] = [line.sectionRowIndex, cell.cellIndex];
  const moves = {
    ArrowLeft: [y, x - 1],
    ArrowRight: [y, x + 1],
    ArrowUp: [y - 1, x],
    ArrowDown: [y + 1, x],
    PageUp: [y - 10, x],
    PageDown: [y + 10, x],
    Home: [y, 1],
    End: [y, Infinity],
  };
  if (!(key in moves)) return null;
  const within = (at, least, list) => list[Math.min(Math.max(at, least), list.length - 1)];
  return within(moves[key][1], 1, within(moves[key][0], 0, lines).cells);
}

