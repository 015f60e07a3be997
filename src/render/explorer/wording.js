// Figures as text that claims no more than is known. A `place` is the power of ten of the last
// digit shown. A `kind` says whether figures are a `chance`, and whether they are a `gap`.

const placeOf = (value) => Number(Math.abs(value).toExponential(9).split("e")[1]);
const signed = (text) => (text.startsWith("-") ? `−${text.slice(1)}` : text);

// Halves go away from zero, so that a gap and its opposite look alike.
const nearest = (value) => Math.sign(value) * Math.round(Math.abs(value));

function rounded(value, place, round = nearest) {
  const units = round(Number((value / 10 ** place).toPrecision(12)));
  return Number(`${units}e${place}`);
}

function digits(value, place, kind) {
  if (value === 0) return "0";
  const text = signed(value.toFixed(Math.min(Math.max(-place, 0), 100)));
  return kind.gap && value > 0 ? `+${text}` : text;
}

const trimmed = (text) => text.replace(/(\.\d*?)0+$/, "$1").replace(/\.$/, "");

// The true value is from `low` to `high`. It shows as 0 or 100 only if it can be nothing else.
function honest(value, place, kind, low = value, high = value) {
  const near = rounded(value, place);
  if (near === 0 && (low !== 0 || high !== 0)) {
    if (kind.gap || value < 0) return "≈0";
    const bound = Math.max(rounded(high, place, Math.ceil), Number(`1e${place}`));
    return `<${digits(bound, place, kind)}`;
  }
  if (kind.chance && Math.abs(near) === 100 && (Math.abs(low) < 100 || Math.abs(high) < 100)) {
    if (kind.gap) return `≈${digits(near, place, kind)}`;
    const bound = Math.min(rounded(low, place, Math.floor), 100 - 10 ** place);
    return `>${digits(bound, place, kind)}`;
  }
  return digits(near, place, kind);
}

// An estimate ends at the first digit of its margin of error, or the sixth of its own.
function supported({ estimate, low, high }) {
  const finest = placeOf(Math.max(Math.abs(low), Math.abs(high), Math.abs(estimate))) - 5;
  return high > low ? Math.max(placeOf((high - low) / 2), finest) : finest;
}

// For a table, to `place` at the finest.
function brief({ exact, simulated }, place, kind) {
  if (exact !== null) return honest(exact, place, kind);
  if (!simulated) return "n/c";
  const { estimate, low, high } = simulated;
  return honest(estimate, Math.max(place, supported(simulated)), kind, low, high);
}

const unitOf = (kind) => (!kind.chance ? "" : kind.gap ? " points" : "%");

function exactText({ exact, size = exact }, kind) {
  if (exact === null) return "not computed";
  const tiny = exact !== 0 && Math.abs(exact) < 1e-6 && !kind.gap;
  const text = tiny
    ? exact.toExponential(2).replace("e-", " × 10^−")
    : trimmed(honest(exact, Math.max(placeOf(size) - 5, -12), kind));
  return text + unitOf(kind);
}

function estimateText({ exact, simulated }, kind) {
  if (!simulated) return "not computed";
  const { estimate, low, high } = simulated;
  const settled = exact === estimate && (exact === 0 || (kind.chance && exact === 100));
  if (settled || low === high) return exactText({ exact: estimate }, kind);
  return honest(estimate, supported(simulated), kind, low, high) + unitOf(kind);
}

// The ends round outwards, so the interval shown holds the true one.
function intervalText({ simulated }, kind) {
  if (!simulated) return "not computed";
  const place = supported(simulated);
  const end = (value, round) => {
    const text = digits(rounded(value, place, round), place, kind);
    return simulated.low === simulated.high ? trimmed(text) : text;
  };
  return `${end(simulated.low, Math.floor)} to ${end(simulated.high, Math.ceil)}${unitOf(kind)}`;
}

