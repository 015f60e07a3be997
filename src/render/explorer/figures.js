// Reading the packed figures, and taking one rule's from another's.

const data = JSON.parse(document.getElementById("data").textContent);
const PACKED_WIDTH = 7;

function unpack(text, index) {
  const code = parseInt(text.slice(index * PACKED_WIDTH, (index + 1) * PACKED_WIDTH), 36);
  if (Number.isNaN(code)) return null;
  const rest = Math.floor(code / 1e7);
  return Number(`${rest % 2 ? "-" : ""}${code % 1e7}e${Math.floor(rest / 2) - 330}`);
}

// `slice` numbers the combination of the further axes. Chances come out as percentages.
function figureOf(rule, { slice, metric }, row, column) {
  const cell = (slice * data.rows.labels.length + row) * data.columns.labels.length + column;
  const first = (cell * data.metrics.length + metric) * 4;
  const [exact, estimate, low, high] = [0, 1, 2, 3].map((offset) => {
    const value = unpack(rule.figures, first + offset);
    return value !== null && data.metrics[metric].chance ? value * 100 : value;
  });
  const simulated = [estimate, low, high].includes(null) ? null : { estimate, low, high };
  return { exact, simulated };
}

function difference(base, other) {
  const gap = { exact: null, simulated: null };
  if (base.exact !== null && other.exact !== null) {
    gap.exact = other.exact - base.exact;
    // Subtraction leaves only the digits that the larger figure had.
    gap.size = Math.max(Math.abs(base.exact), Math.abs(other.exact));
  }
  const [a, b] = [base.simulated, other.simulated];
  if (a && b) {
    // Newcombe's square-and-add interval, which holds for rare events too.
    const estimate = b.estimate - a.estimate;
    const low = estimate - Math.hypot(b.estimate - b.low, a.high - a.estimate);
    const high = estimate + Math.hypot(b.high - b.estimate, a.estimate - a.low);
    gap.simulated = { estimate, low, high };
  }
  return gap;
}

const bestOf = (figure) => figure.exact ?? figure.simulated?.estimate ?? null;

