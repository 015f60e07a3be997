// Chances typed over the table's. Those for levels or creatures that are not on show are kept.

import { EntryGrid } from "../controls/entry-grid";
import type { ShownOf } from "../core/calls";
import { goal, ofGoal } from "../rule/kept";
import { foes } from "../rule/profile";
import type { WantedChance } from "../work/goal";
import { cellAt } from "./places";

type Table = ShownOf<"table">;

const MOST_TYPED = 2000;

/** The table on show, as a place to type. */
interface Frame {
  by: WantedChance["by"];
  rows: string[];
  levels: string[];
}

function frameOf({ axes }: Table): Frame {
  const by = foes.value === "hd" || foes.value === "turn" ? foes.value : "creature";
  const along = (wanted: string) => axes.find(([axis]) => axis === wanted)?.[1] ?? [];
  return { by, rows: along(by), levels: along("level") };
}

function isIn({ by, rows, levels }: Frame, chance: WantedChance): boolean {
  const isOfGoal = chance.metric === goal.value.metric && chance.by === by;
  return isOfGoal && rows.includes(chance.row) && levels.includes(chance.level);
}

function filled({ by, rows, levels }: Frame, entry: (row: string, level: string) => string) {
  return [[by, ...levels], ...rows.map((row) => [row, ...levels.map((at) => entry(row, at))])];
}

/** What has been typed for the table on show, with its headings. */
export function typedGrid(shown: Table): string[][] {
  const frame = frameOf(shown);
  const chances = goal.value.chances.filter((chance) => isIn(frame, chance));
  const typed = new Map(chances.map(({ row, level, percent }) => [`${level} ${row}`, percent]));
  return filled(frame, (row, level) => typed.get(`${level} ${row}`) ?? "");
}

export function TypedGoal({ shown }: { shown: Table }) {
  const frame = frameOf(shown);
  const { by, rows, levels } = frame;
  if (rows.length * levels.length > MOST_TYPED) {
    return <p class="hint">This is too many to type. Choose fewer levels or creatures.</p>;
  }
  const tables = shown.sheet.groups.flat();
  const figures = new Map(
    tables.flatMap((table) => table.rows.flat()).map((entry) => [entry.cell, entry.text]),
  );
  const today = (row: string, level: string) => {
    const cell = cellAt(shown.axes, [
      [by, row],
      ["level", level],
    ]);
    return figures.get(cell ?? -1) ?? "";
  };

  const { value: chances, onChange } = ofGoal("chances");
  const elsewhere = chances.filter((chance) => !isIn(frame, chance));
  const keep = (grid: string[][]) => {
    const { metric } = goal.value;
    const typed = rows.flatMap((row, down) =>
      levels.map((level, across) => {
        return { metric, by, row, level, percent: grid[down + 1]?.[across + 1] ?? "" };
      }),
    );
    onChange([...elsewhere, ...typed.filter(({ percent }) => percent !== "")]);
  };
  return (
    <>
      <EntryGrid
        label="The chances wanted, in percent"
        rows={typedGrid(shown)}
        hints={filled(frame, today)}
        onChange={keep}
      />
      <p class="hint">
        The faint figures are today’s. Type over those that you care about; the rest do not count.
        {elsewhere.length > 0 &&
          ` You have typed ${elsewhere.length} more for other levels, creatures or measures. They are kept, and count whenever they are on show.`}
      </p>
    </>
  );
}
