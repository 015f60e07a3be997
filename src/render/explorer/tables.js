// Heat-coloured tables.

/**
 * @typedef {{ slice: number, metric: number, rows: number[], fixed: string[] }} View
 *   `rows` are the numbers of those on show, and `fixed` has the further axes in words.
 */

/** @param {ShownFigure} figure */
function heatCell({ brief, shade, exact, estimate }) {
  const cell = element("td", { tabIndex: -1 }, brief);
  cell.style.setProperty("--shade", `${Math.abs(shade)}%`);
  cell.classList.toggle("below", shade < 0);
  cell.classList.toggle("estimated", !exact && estimate !== "");
  const full = /^[+−]?[\d.]+(?=%?$| points$)/.exec(exact || estimate)?.[0];
  if (full && full !== brief) cell.dataset.full = full;
  return cell;
}

/**
 * @param {Series} series
 * @param {View} view
 * @param {string} unit That of a chance.
 */
function heatTable(series, view, unit) {
  const measure = data.metrics[view.metric];
  const what = [measure.isChance ? `${measure.title} (${unit})` : measure.title, ...view.fixed];
  const { title, labels } = data.columns;
  const spanner = element("th", { colSpan: labels.length, className: "spanner" }, title);
  const corner = element("th", { scope: "col", className: "corner" }, data.rows.title);
  const headings = labels.map((label) => element("th", { scope: "col" }, label));
  /** @param {number} row */
  const line = (row) => {
    const label = data.rows.labels[row];
    const cells = labels.map((_, column) => heatCell(figureAt(series, { ...view, row, column })));
    return element("tr", {}, element("th", { scope: "row", title: label }, label), ...cells);
  };
  const body = element("tbody", {}, ...view.rows.map(line));
  body.rows[0].cells[1].tabIndex = 0;
  const table = element(
    "table",
    { role: "grid", ariaLabel: series.label },
    element("caption", {}, series.title, element("small", {}, what.join("; "))),
    element("thead", {}, element("tr", {}, element("td", {}), spanner), element("tr", {}, corner, ...headings)),
    body,
  );

  const notes = [...series.notes];
  if (body.querySelector(".estimated")) notes.push(`Figures in italics are from ${data.trials} trials.`);
  const box = element("div", { className: "scroll" }, table);
  const holder = element("div", { className: "heat" }, box);
  holder.dataset.key = series.key;
  holder.append(...notes.map((note) => element("p", { className: "note" }, note)));
  cueScrolling(box);
  offerTakeaway(holder, table);
  return holder;
}

/**
 * The cell to which a key leads, if any.
 * @param {HTMLTableCellElement} cell
 * @param {string} key
 */
function neighbour(cell, key) {
  const line = /** @type {HTMLTableRowElement} */ (cell.parentElement);
  const lines = /** @type {HTMLTableSectionElement} */ (line.parentElement).rows;
  const row = line.sectionRowIndex;
  const column = cell.cellIndex;
  /** @type {Record<string, [number, number] | undefined>} */
  const moves = {
    ArrowLeft: [row, column - 1],
    ArrowRight: [row, column + 1],
    ArrowUp: [row - 1, column],
    ArrowDown: [row + 1, column],
    PageUp: [row - 10, column],
    PageDown: [row + 10, column],
    Home: [row, 1],
    End: [row, Infinity],
  };
  const move = moves[key];
  if (!move) return undefined;
  const { cells } = lines[Math.min(Math.max(move[0], 0), lines.length - 1)];
  return cells[Math.min(Math.max(move[1], 1), cells.length - 1)];
}
