// The controls, the address that keeps their state, and the readout of one figure.

/** @typedef {{ key: string, row: number, column: number }} Spot One figure of the table with this key. */

// A bestiary may have thousands of rows, and a browser is slow to lay them all out.
const ROWS_AT_ONCE = 100;
const RULES_AT_FIRST = 4;

const form = byId("controls");
const tables = byId("tables");
const readout = byId("readout");

/** @param {HTMLOptionElement[]} options */
function menu(options) {
  const select = document.createElement("select");
  select.append(...options);
  return select;
}
/** @param {string} type */
const input = (type, checked = false) => Object.assign(document.createElement("input"), { type, checked });
/**
 * @param {string} title
 * @param {HTMLElement} control
 */
const field = (title, control) => element("label", {}, element("span", {}, title), control);

const controls = {
  rules: data.rules.map((_, rule) => input("checkbox", rule < RULES_AT_FIRST)),
  metric: menu(data.metrics.map(({ title, key }) => new Option(title, key))),
  choices: data.choices.map((axis) => menu(axis.labels.map((label) => new Option(label)))),
  change: menu([new Option("No", ""), ...data.changes.map(({ series }) => new Option(series.label, series.key))]),
  search: input("search"),
  page: menu([]),
};

/** @type {View} */
let view;
/** @type {Spot | undefined} The figure that the reader has chosen, which pointing does not move. */
let held;

function layOutControls() {
  const ticks = data.rules.map(({ label }, rule) =>
    element("label", { className: "tick" }, controls.rules[rule], label),
  );
  form.append(element("fieldset", {}, element("legend", {}, "Rules"), ...ticks));
  form.append(field("Show", controls.metric));
  data.choices.forEach((axis, index) => {
    if (axis.labels.length > 1) form.append(field(axis.title, controls.choices[index]));
  });
  if (data.changes.length > 0) form.append(field("Show the difference", controls.change));
  if (data.rows.labels.length > ROWS_AT_ONCE) {
    form.append(field("Find a row", controls.search), field("Rows", controls.page));
  }
}

function matchingRows() {
  const wanted = controls.search.value.trim().toLowerCase();
  const { labels } = data.rows;
  return [...labels.keys()].filter((row) => labels[row].toLowerCase().includes(wanted));
}

function listPages() {
  const rows = matchingRows().length;
  const pages = [];
  for (let first = 0; first < rows; first += ROWS_AT_ONCE) {
    const label = `${first + 1} to ${Math.min(first + ROWS_AT_ONCE, rows)} of ${rows}`;
    pages.push(new Option(label, String(first + 1)));
  }
  controls.page.replaceChildren(...pages);
}

/**
 * The menus by their names in the address. Our own have a capital, which no axis has.
 * @returns {[string, HTMLSelectElement][]}
 */
function menus() {
  /** @type {[string, HTMLSelectElement][]} */
  const axes = data.choices.map((axis, index) => [axis.key, controls.choices[index]]);
  return [["Show", controls.metric], ...axes, ["Difference", controls.change], ["From", controls.page]];
}

function writeAddress() {
  const query = new URLSearchParams();
  for (const [name, control] of menus()) {
    if (control.selectedIndex > 0) query.set(name, control.value);
  }
  if (controls.rules.some((box, rule) => box.checked !== rule < RULES_AT_FIRST)) {
    const ticked = data.rules.filter((_, rule) => controls.rules[rule].checked);
    query.set("Rules", ticked.map((rule) => rule.key).join(" "));
  }
  if (controls.search.value) query.set("Find", controls.search.value);
  if (held) query.set("Figure", [held.key, held.row, held.column].join(" "));
  history.replaceState(null, "", `${location.pathname}${query.size ? "?" : ""}${query}#explore`);
}

// An address may be from another report, so whatever does not fit this one is passed over.
function readAddress() {
  const query = new URLSearchParams(location.search);
  controls.search.value = query.get("Find") ?? "";
  listPages();
  for (const [name, control] of menus()) {
    const place = [...control.options].findIndex(({ value }) => value === query.get(name));
    control.selectedIndex = Math.max(place, 0);
  }
  const ticked = query.get("Rules")?.split(" ");
  data.rules.forEach(({ key }, rule) => {
    controls.rules[rule].checked = ticked?.includes(key) ?? rule < RULES_AT_FIRST;
  });
  const [key, row, column] = query.get("Figure")?.split(" ") ?? [];
  held = key ? { key, row: Number(row), column: Number(column) } : undefined;
}

const chosenChange = () => data.changes.find(({ series }) => series.key === controls.change.value);

function draw() {
  const first = controls.page.selectedIndex * ROWS_AT_ONCE;
  view = {
    slice: controls.choices.reduce((slice, choice) => slice * choice.length + choice.selectedIndex, 0),
    metric: controls.metric.selectedIndex,
    rows: matchingRows().slice(first, first + ROWS_AT_ONCE),
    fixed: data.choices.map((axis, index) => `${axis.title}: ${controls.choices[index].value}`),
  };
  byId("showing").textContent = data.metrics[view.metric].meaning;
  if (view.rows.length === 0) {
    tables.replaceChildren(element("p", {}, "No row matches."));
  } else {
    const ticked = data.rules.filter((_, rule) => controls.rules[rule].checked);
    const shown = ticked.map((rule) => heatTable(rule, view, "%"));
    const change = chosenChange();
    // It comes first, to be in sight of the control that asked for it.
    if (change) shown.unshift(heatTable(change.series, view, "points"));
    tables.replaceChildren(...(shown.length > 0 ? shown : [element("p", {}, "Choose a rule.")]));
  }
  hold(held && cellAt(held) ? held : undefined);
}

/** @param {Spot} spot */
function cellAt({ key, row, column }) {
  const holders = [...tables.querySelectorAll("div")];
  const body = holders.find((holder) => holder.dataset.key === key)?.querySelector("tbody");
  return column >= 0 ? body?.rows[view.rows.indexOf(row)]?.cells[column + 1] : undefined;
}

/** @param {Event} event */
function cellOf(event) {
  const cell = /** @type {Element} */ (event.target).closest("tbody td");
  return /** @type {HTMLTableCellElement | null} */ (cell);
}

/**
 * @param {HTMLTableCellElement} cell
 * @returns {Spot}
 */
function spotOf(cell) {
  const line = /** @type {HTMLTableRowElement} */ (cell.parentElement);
  const holder = /** @type {HTMLElement} */ (cell.closest(".heat"));
  return { key: holder.dataset.key ?? "", row: view.rows[line.sectionRowIndex], column: cell.cellIndex - 1 };
}

/** @param {Spot | undefined} spot */
function hold(spot) {
  held = spot;
  tables.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
  if (spot) {
    cellAt(spot)?.setAttribute("aria-selected", "true");
    read(spot);
  } else {
    readout.replaceChildren("Point at a figure to read it in full. Click or tap to hold it, and again to let go.");
  }
}

/** @param {Spot} spot */
function read({ key, row, column }) {
  const change = data.changes.find(({ series }) => series.key === key);
  const series = change?.series ?? data.rules.find((rule) => rule.key === key);
  if (!series) return;
  const place = { ...view, row, column };
  const { exact, estimate, interval } = figureAt(series, place);
  const entries = [
    ["exact", "Exact", exact],
    ["estimate", `In ${data.trials} trials`, estimate],
    ["interval", "95% interval", interval],
  ];
  for (const rule of change ? [change.base, change.other] : []) {
    const figure = figureAt(data.rules[rule], place);
    entries.push([`under-${rule}`, data.rules[rule].label, figure.exact || figure.estimate]);
  }
  const where = [
    `${data.rows.title}: ${data.rows.labels[row]}`,
    `${data.columns.title}: ${data.columns.labels[column]}`,
    ...view.fixed,
  ];
  const terms = entries
    .filter(([, , text]) => text)
    .map(([id, term, text]) => element("div", {}, element("dt", {}, term), element("dd", { id }, text)));
  readout.replaceChildren(
    element("p", { id: "place" }, element("strong", {}, series.label), ` · ${where.join(" · ")}`),
    element("dl", {}, ...terms),
  );
}

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", (event) => {
  if (event.target === controls.search) listPages();
  draw();
  writeAddress();
});

// Not `pointerover`, which also fires when the page scrolls a cell under a resting pointer.
tables.addEventListener("pointermove", (event) => {
  const cell = cellOf(event);
  if (cell && !held) read(spotOf(cell));
});
tables.addEventListener("click", (event) => {
  const cell = cellOf(event);
  if (!cell) return;
  hold(cell.ariaSelected ? undefined : spotOf(cell));
  writeAddress();
});
tables.addEventListener("focusin", (event) => {
  const cell = cellOf(event);
  if (!cell) return;
  // A table is one stop for Tab.
  cell.closest("tbody")?.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
  cell.tabIndex = 0;
  if (cell.matches(":focus-visible")) hold(spotOf(cell));
});
tables.addEventListener("keydown", (event) => {
  const cell = cellOf(event);
  if (!cell || event.altKey || event.metaKey) return;
  const next = neighbour(cell, event.key);
  if (!next && event.key !== "Escape") return;
  event.preventDefault();
  if (next) {
    next.focus({ preventScroll: true });
    // Row labels stay put as the table scrolls, and must not hide the cell.
    const box = /** @type {HTMLElement} */ (next.closest(".scroll"));
    box.style.scrollPaddingLeft = `${next.closest("tr")?.cells[0].offsetWidth}px`;
    next.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
  hold(next && spotOf(next));
  writeAddress();
});

addEventListener("popstate", () => {
  readAddress();
  draw();
});
// Until it has loaded, the browser keeps the address's section at the top.
addEventListener("load", () => {
  if (!held || location.hash !== "#explore") return;
  cellAt(held)?.scrollIntoView({ block: "center", inline: "center" });
});

layOutControls();
readAddress();
draw();
