// The figures, as `data.rs` writes them. They are only looked up here, never worked out.

/**
 * @typedef {{ key: string, title: string, labels: string[] }} ExplorerAxis
 * @typedef {{ key: string, title: string, meaning: string, isChance: boolean }} ExplorerMetric
 * @typedef {{ key: string, label: string, title: string, notes: string[], distinct: string[], order: number[] }} Series
 * @typedef {{ base: number, other: number, series: Series }} SeriesDifference
 * @typedef {{ brief: string, shade: number, exact: string, estimate: string, interval: string }} ShownFigure
 * @typedef {{ slice: number, metric: number, row: number, column: number }} Place
 *   `slice` numbers the combination of the further axes.
 */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @type {{
 *   rows: ExplorerAxis, columns: ExplorerAxis, choices: ExplorerAxis[], metrics: ExplorerMetric[],
 *   rules: Series[], changes: SeriesDifference[], trials: string, escaped: [string, string][],
 * }}
 *   `escaped` has each text that a spreadsheet would misread, with what to give it instead.
 */
const data = JSON.parse(byId("data").textContent ?? "");

/**
 * @param {Series} series
 * @param {Place} place
 * @returns {ShownFigure}
 */
function figureAt(series, { slice, metric, row, column }) {
  const cell = (slice * data.rows.labels.length + row) * data.columns.labels.length + column;
  const line = series.distinct[series.order[cell * data.metrics.length + metric]];
  const [brief, shade, exact = "", estimate = "", interval = ""] = line.split("|");
  return { brief, shade: Number(shade), exact, estimate, interval };
}

/**
 * Strings among the children become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}
