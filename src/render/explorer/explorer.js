// The controls, and the readout that follows the pointer or the keyboard.

// A bestiary may have thousands of rows, and a browser is slow to lay them all out.
const PAGE = 100;
const [form, showing, tables, key, readout] = ["controls", "showing", "tables", "key", "readout"]
  .map((id) => document.getElementById(id));

const options = (labels) => labels.map((label) => new Option(label));
const menu = (labels) => element("select", {}, ...options(labels));
const field = (title, control) => element("label", {}, element("span", {}, title), control);
const box = (checked) => element("input", { type: "checkbox", checked });
const tick = (title, control) => element("label", { className: "tick" }, control, title);

const controls = {
  rules: data.rules.map((_, index) => box(index < 4)),
  gap: box(false),
  metric: menu(data.metrics.map((metric) => metric.name)),
  choices: data.choices.map((axis) => menu(axis.labels)),
  search: element("input", { type: "search" }),
  page: menu([]),
};

// What is on show: the sheets, the numbers of their rows, and the fixed axes in words.
let view;

function layOutControls() {
  const rules = data.rules.map((rule, index) => tick(rule.name, controls.rules[index]));
  form.append(element("fieldset", {}, element("legend", {}, "Rules"), ...rules));
  form.append(field("Metric", controls.metric));
  data.choices.forEach((axis, index) => {
    if (axis.labels.length > 1) form.append(field(axis.title, controls.choices[index]));
  });
  if (data.rows.labels.length > PAGE) {
    form.append(field("Find a row", controls.search), field("Rows", controls.page));
  }
  if (data.rules.length > 1) form.append(tick("Show the difference", controls.gap));
}

function matchingRows() {
  const wanted = controls.search.value.trim().toLowerCase();
  const { labels } = data.rows;
  return [...labels.keys()].filter((row) => labels[row].toLowerCase().includes(wanted));
}

function listPages() {
  const count = matchingRows().length;
  const name = (_, page) => `${page * PAGE + 1} to ${Math.min((page + 1) * PAGE, count)} of ${count}`;
  controls.page.replaceChildren(...options(Array.from({ length: Math.ceil(count / PAGE) }, name)));
}

function chosenSheets() {
  const step = (slice, choice) => slice * choice.length + choice.selectedIndex;
  const at = { slice: controls.choices.reduce(step, 0), metric: controls.metric.selectedIndex };
  const { chance } = data.metrics[at.metric];
  const sheets = data.rules
    .filter((_, index) => controls.rules[index].checked)
    .map((rule) => ({ ...rule, kind: { chance }, figure: (y, x) => figureOf(rule, at, y, x) }));
  const [base, other] = sheets;
  controls.gap.disabled = !other;
  if (other && controls.gap.checked) {
    sheets.push({
      name: `${other.name} − ${base.name}`,
      title: chance ? "The difference, in percentage points" : "The difference",
      notes: [`Orange where ${other.name} is higher, blue where ${base.name} is.`],
      kind: { chance, gap: true },
      figure: (y, x) => difference(base.figure(y, x), other.figure(y, x)),
    });
  }
  return sheets;
}

function draw() {
  const metric = data.metrics[controls.metric.selectedIndex];
  const first = controls.page.selectedIndex * PAGE;
  const rows = matchingRows().slice(first, first + PAGE);
  const sheets = rows.length > 0 ? chosenSheets() : [];
  const fixed = data.choices.map(
    (axis, index) => `${axis.title} ${axis.labels[controls.choices[index].selectedIndex]}`,
  );
  view = { sheets, rows, fixed, metric };

  // The rules share one scale, so that their colours can be compared.
  const top = metric.chance ? 100 : largest(sheets.filter((sheet) => !sheet.kind.gap), rows);
  const most = (sheet) => (sheet.kind.gap ? largest([sheet], rows) : top);
  const scrolled = [...tables.querySelectorAll(".box")].map((box) => box.scrollLeft);
  tables.replaceChildren(...sheets.map((sheet) => heatTable(sheet, rows, most(sheet))));
  tables.querySelectorAll(".box").forEach((box, index) => (box.scrollLeft = scrolled[index] ?? 0));
  if (sheets.length === 0) tables.append(rows.length > 0 ? "Choose a rule." : "No row matches.");

  const meaning = (metric.meaning || metric.name).replace(/\.$/, "") + (metric.chance ? " (%)" : "");
  const part = rows.length < data.rows.labels.length ? controls.page.value : "";
  const facts = [...fixed, part && `rows ${part}`].filter(Boolean);
  showing.replaceChildren(element("strong", {}, meaning), ...facts.map((fact) => ` · ${fact}`));
  key.textContent = explanation();
  readout.replaceChildren("Point at a cell, tap it, or reach it with Tab and the arrow keys.");
}

function explanation() {
  const lines = [
    ["td:not(.estimated, .missing)", "Figures in plain type are rounded from exact values."],
    [".estimated", `Figures in italics are estimates from ${data.trials} trials.`],
    [".missing", "n/c means not computed."],
  ];
  const present = lines.filter(([cells]) => tables.querySelector(cells)).map(([, line]) => line);
  if (view.sheets.some((sheet) => sheet.kind.gap)) {
    present.push("A difference of 0 means that seven digits agree; ≈0 is one too small to show.");
  }
  return present.join(" ");
}

function read(cell) {
  if (!cell || cell.classList.contains("read")) return;
  tables.querySelector(".read")?.classList.remove("read");
  cell.classList.add("read");
  const sheet = view.sheets[[...tables.children].indexOf(cell.closest(".heat"))];
  const [row, column] = [view.rows[cell.parentElement.sectionRowIndex], cell.cellIndex - 1];
  const figure = sheet.figure(row, column);
  const along = (axis, index) => `${axis.title} ${axis.labels[index]}`;
  const place = [view.metric.name, along(data.rows, row), along(data.columns, column), ...view.fixed];
  const entry = (term, id, text) =>
    element("div", {}, element("dt", {}, term), element("dd", { id }, ...withPower(text)));
  const trials = figure.simulated ? `, ${data.trials} trials` : "";
  readout.replaceChildren(
    element("p", { id: "place" }, element("strong", {}, sheet.name), ` · ${place.join(" · ")}`),
    element(
      "dl",
      {},
      entry("Exact", "exact", exactText(figure, sheet.kind)),
      entry(`Estimate${trials}`, "estimate", estimateText(figure, sheet.kind)),
      entry("95% interval", "interval", intervalText(figure, sheet.kind)),
    ),
  );
}

// Raises what follows a `^`.
function withPower(text) {
  return text.split(/\^(−\d+)/).map((part, index) => (index % 2 ? element("sup", {}, part) : part));
}

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("change", (event) => event.target !== controls.search && draw());
controls.search.addEventListener("input", () => {
  listPages();
  draw();
});

// Not `pointerover`, which also fires when the keyboard scrolls a cell under a resting pointer.
for (const type of ["pointermove", "click"]) {
  tables.addEventListener(type, (event) => read(event.target.closest("td")));
}
tables.addEventListener("focusin", (event) => {
  const cell = event.target.closest("td");
  if (!cell) return;
  cell.closest("table").querySelector("[tabindex='0']").tabIndex = -1;
  cell.tabIndex = 0;
  read(cell);
});
tables.addEventListener("keydown", (event) => {
  const cell = event.target.closest("td");
  const next = cell && !event.altKey && !event.metaKey && neighbour(cell, event.key);
  if (!next) return;
  event.preventDefault();
  next.focus({ preventScroll: true });
  // Row labels stay put as the table scrolls, and must not hide the cell.
  next.closest(".box").style.scrollPaddingLeft = `${next.parentElement.cells[0].offsetWidth}px`;
  next.scrollIntoView({ block: "nearest", inline: "nearest" });
});

layOutControls();
listPages();
draw();
