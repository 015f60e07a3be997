// The program that the page is checked against. TURNODDS names it.

import assert from "node:assert/strict";

import { inProject } from "../scripts/paths";

export const PROGRAM = process.env.TURNODDS ?? inProject("target/debug/turnodds");

/** The same words, and figures that agree to 12 digits, which for tallies means equal. */
export function assertAgree(ours: string, theirs: string, line: string): void {
  const figure = /-?\d+(?:\.\d+)?(?:e-?\d+)?/g;
  const figures = (text: string) => Array.from(text.matchAll(figure), ([digits]) => Number(digits));
  assert.equal(ours.replace(figure, "#"), theirs.replace(figure, "#"), line);
  const expected = figures(theirs);
  assert.ok(expected.length > 0, line);
  figures(ours).forEach((got, at) => {
    const wanted = expected[at] ?? NaN;
    // A difference of equal figures is 0 only to within their rounding.
    const allowed = Math.max(1e-12 * Math.abs(wanted), 1e-15);
    assert.ok(Math.abs(got - wanted) <= allowed, `${line}: ${got} is not ${wanted}`);
  });
}
