// What a search aims at: another rule, a formula, or chances typed into the table.

import { type Choices, MenuField, TextField } from "../controls/fields";
import type { Fields, Question } from "../core/calls";
import { goal, ofGoal } from "../rule/kept";
import type { Goal } from "../work/goal";
import { question } from "./questions";
import { Bar, otherRules } from "./settings";

const KINDS: Choices<Goal["kind"]> = [
  ["rule", "Match another rule"],
  ["aim", "Be kinder or harsher than it"],
  ["typed", "Give the chances that I type"],
];

const TYPED_FILE = "the typed goal.csv";

/** `typed` is the grid of chances on show, with its headings. */
export function withGoal(options: Fields<"fit">, typed: string[][]): Question<"fit"> {
  const { kind, to, aim } = goal.value;
  if (kind !== "typed") {
    return question("fit", { ...options, to, aim: kind === "aim" ? aim : undefined });
  }
  const search = question("fit", { ...options, to: TYPED_FILE, typed: true });
  const quoted = (text: string) => `"${text.replaceAll('"', '""')}"`;
  const lines = typed.map((row) => row.map(quoted).join(","));
  return { ...search, files: { ...search.files, [TYPED_FILE]: lines.join("\n") } };
}

export function GoalSettings() {
  const { kind } = goal.value;
  return (
    <Bar>
      <MenuField label="Goal" {...ofGoal("kind")} choices={KINDS} />
      {kind !== "typed" && (
        <MenuField label="The other rule" {...ofGoal("to")} choices={otherRules()} />
      )}
      {kind === "aim" && (
        <>
          <TextField label="Wanted, in percent" {...ofGoal("aim")} size={32} />
          <p class="hint">
            <code>+10</code> is 10 points kinder. In a formula, <code>base</code> is the other
            rule’s chance: <code>if(level &lt;= 3, base + 10, base - 5)</code>
          </p>
        </>
      )}
    </Bar>
  );
}
