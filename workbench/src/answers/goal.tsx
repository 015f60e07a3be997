// What a search aims at: another rule, a formula, or chances typed into the table.

import { EntryGrid } from "../controls/entry-grid";
import { type Choices, MenuSetting, TextSetting } from "../controls/fields";
import type { Grid, Question, Shown } from "../core/calls";
import { readRows, show, view } from "../work/view";
import { Answer } from "./answer";
import { cellAt } from "./places";
import { fight, grid, question, useAnswer } from "./questions";
import { Bar, OtherSetting } from "./settings";

const GOALS: Choices = [
  ["rule", "Match another rule"],
  ["aim", "Be kinder or harsher than it"],
  ["typed", "Give the chances that I type"],
];

const TYPED_FILE = "the typed goal.csv";
const MOST_TYPED = 2000;

export function withGoal(options: Grid & Record<string, unknown>): Question {
  const { goal, other, aim, typed } = view.value;
  if (goal !== "typed")
    return question("fit", { ...options, to: other, aim: goal === "aim" ? aim : undefined });
  const search = question("fit", { ...options, to: TYPED_FILE });
  const quoted = (text: string) => `"${text.replaceAll('"', '""')}"`;
  const lines = readRows(typed).map((row) => row.map(quoted).join(","));
  return { ...search, files: { ...search.files, [TYPED_FILE]: lines.join("\n") } };
}

/** Whether the goal is to be typed, and nothing has been. */
export function isGoalBlank(): boolean {
  const entries = readRows(view.value.typed)
    .slice(1)
    .flatMap((row) => row.slice(1));
  return view.value.goal === "typed" && entries.every((entry) => entry.trim() === "");
}

export function Goal() {
  const { goal } = view.value;
  return (
    <>
      <Bar>
        <MenuSetting label="Goal" of="goal" choices={GOALS} />
        {goal !== "typed" && <OtherSetting label="The other rule" />}
        {goal === "aim" && (
          <>
            <TextSetting label="Wanted, in percent" of="aim" size={32} />
            <p class="hint">
              <code>base</code> is the other rule’s chance:{" "}
              <code>if(level &lt;= 3, base + 10, base - 5)</code>
            </p>
          </>
        )}
      </Bar>
      {goal === "typed" && <TypedGoal />}
    </>
  );
}

function TypedGoal() {
  const { rule, metric } = view.value;
  const asked = useAnswer(
    question("table", { rules: [rule], metric: [metric], ...grid(), ...fight() }),
  );
  return <Answer asked={asked}>{(shown) => <GoalGrid shown={shown} />}</Answer>;
}

function GoalGrid({ shown: { axes, blocks } }: { shown: Shown }) {
  const down = { hd: "hd", turn: "turn" }[view.value.foes] ?? "creature";
  const along = (wanted: string) => axes.find(([axis]) => axis === wanted)?.[1] ?? [];
  const header = [down, ...along("level")];
  if (header.length * along(down).length > MOST_TYPED) {
    return <p class="hint">This is too many to type. Choose fewer levels or creatures.</p>;
  }
  const rowsOf = (entry: (label: string, level: string) => string) => [
    header,
    ...along(down).map((label) => [label, ...along("level").map((level) => entry(label, level))]),
  ];

  // What was typed goes by its headings, so it outlasts a change of levels.
  const typed = readRows(view.value.typed);
  const wanted = (label: string, level: string) =>
    typed.slice(1).find((row) => row[0] === label)?.[typed[0]?.indexOf(level) ?? -1] ?? "";

  const tables = blocks.flatMap((block) =>
    block.block === "sheet" ? block.content.groups.flat() : [],
  );
  const figures = new Map(
    tables.flatMap((table) => table.rows.flat()).map((entry) => [entry.cell, entry.text]),
  );
  const now = (label: string, level: string) =>
    figures.get(
      cellAt(axes, [
        [down, label],
        ["level", level],
      ]) ?? -1,
    ) ?? "";

  const keep = (rows: string[][]) => {
    const entry = (label: string, level: string) =>
      rows[along(down).indexOf(label) + 1]?.[header.indexOf(level)] ?? "";
    show({ typed: JSON.stringify(rowsOf(entry)) });
  };
  return (
    <>
      <EntryGrid
        label="The chances wanted, in percent"
        rows={rowsOf(wanted)}
        hints={rowsOf(now)}
        onChange={keep}
      />
      <p class="hint">
        The faint figures are today’s. Type over those that you care about; the rest do not count.
      </p>
    </>
  );
}
