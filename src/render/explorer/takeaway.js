// Any table can be copied, downloaded or printed alone, with its caption and notes.

/**
 * The caption, each row, and each note. Rounded figures are followed by the same to more places.
 * @param {HTMLElement} holder
 * @param {HTMLTableElement} table
 * @returns {string[][]}
 */
function linesOf(holder, table) {
  /** @param {Node} node */
  const shown = (node) => node.textContent ?? "";
  /** @param {(cell: HTMLTableCellElement) => string} text */
  const rows = (text) =>
    [...table.rows].map((row) => [...row.cells].flatMap((cell) => [text(cell), ...Array(cell.colSpan - 1).fill("")]));
  const lines = [...(table.caption?.childNodes ?? [])].map((caption) => [shown(caption)]);
  lines.push(...rows(shown));
  if (table.querySelector("[data-full]")) {
    lines.push([], ["To more places"], ...rows((cell) => cell.dataset.full ?? shown(cell)));
  }
  return [...lines, ...[...holder.querySelectorAll(".note")].map((note) => [shown(note)])];
}

const escaped = new Map(data.escaped);

/**
 * So that a spreadsheet takes a number as a number, and nothing as a formula or a date.
 * @param {string} text
 */
function forSpreadsheet(text) {
  return escaped.get(text) ?? text.replace(/^−(?=[\d.]+%?$)/, "-");
}

/** @param {string[][]} lines */
function asTabbed(lines) {
  return lines.map((line) => line.map(forSpreadsheet).join("\t") + "\n").join("");
}

/** @param {string[][]} lines */
function asCsv(lines) {
  /** @param {string} text */
  const quoted = (text) => (/[",]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  const rows = lines.map((line) => line.map(forSpreadsheet).map(quoted).join(",") + "\r\n");
  // Without the mark, Excel garbles all but ASCII.
  return "\ufeff" + rows.join("");
}

/**
 * @param {string} text
 * @param {string} title
 */
function download(text, title) {
  const name = title.toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join("-").slice(0, 80) ?? "table";
  const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  element("a", { href, download: `${name}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {HTMLElement} holder */
function printAlone(holder) {
  holder.classList.add("alone");
  addEventListener("afterprint", () => holder.classList.remove("alone"), { once: true });
  print();
}

/**
 * @param {HTMLElement} holder It has the table in it, and any notes.
 * @param {HTMLTableElement} table
 */
function offerTakeaway(holder, table) {
  const title = table.caption?.firstChild?.textContent ?? "";
  const status = element("span", { role: "status" });
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(asTabbed(linesOf(holder, table)));
      status.textContent = "Copied.";
    } catch {
      status.textContent = "The browser does not allow copying. Download the table instead.";
    }
  };
  /**
   * @param {string} label
   * @param {() => void} onclick
   */
  const button = (label, onclick) =>
    element("button", { type: "button", ariaLabel: `${label}: ${title}`, onclick }, label);
  const tools = element(
    "div",
    { className: "tools" },
    button("Copy", copy),
    button("Download", () => download(asCsv(linesOf(holder, table)), title)),
    button("Print", () => printAlone(holder)),
    status,
  );
  holder.classList.add("takeaway");
  holder.append(tools);
}

/**
 * Says so, for as long as a box is too narrow for what is in it.
 * @param {Element} box
 */
function cueScrolling(box) {
  const cue = element("p", { className: "cue", hidden: true }, "Scroll sideways for the rest ↔");
  box.before(cue);
  new ResizeObserver(() => (cue.hidden = box.scrollWidth <= box.clientWidth + 1)).observe(box);
}

for (const box of document.querySelectorAll(".scroll")) {
  const table = box.querySelector("table");
  const holder = element("div", {});
  box.replaceWith(holder);
  holder.append(box);
  cueScrolling(box);
  if (table) offerTakeaway(holder, table);
}
