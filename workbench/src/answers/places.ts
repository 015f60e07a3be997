// The cells of a table's grid, by number and by their values along its axes.

import type { Pairs, ShownOf } from "../core/calls";

type Axes = ShownOf<"table">["axes"];

/** A cell's value along each axis. */
export function placeOf(axes: Axes, cell: number): Pairs {
  const place: Pairs = [];
  let rest = cell;
  for (const [axis, values] of axes.toReversed()) {
    place.unshift([axis, values[rest % values.length] ?? ""]);
    rest = Math.floor(rest / values.length);
  }
  return place;
}

/** The cell at a place, if the grid has one there. */
export function cellAt(axes: Axes, place: Pairs): number | undefined {
  let cell = 0;
  for (const [axis, values] of axes) {
    const value = place.find(([name]) => name === axis)?.[1];
    const along = values.length === 1 ? 0 : values.indexOf(value ?? "");
    if (along < 0) return undefined;
    cell = cell * values.length + along;
  }
  return cell;
}
