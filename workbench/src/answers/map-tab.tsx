import { MenuField } from "../controls/fields";
import { allRules } from "../rule/titles";
import { ofView, show, view } from "../work/view";
import { Prose } from "./answer";
import { Matrix } from "./matrix";
import { fightGrid, question, QUICKEST, useAnswer } from "./questions";
import { Bar, FightSettings, GridSettings, MeasureSetting, metric, otherRules } from "./settings";
import { TableTakeAway } from "./take-away";

/** The difference between two rules, as a map and in words. */
export function MapTab() {
  const { rule, other } = view.value;
  const subject = view.value.subject || rule;
  const common = { rules: [other, subject], metric: [metric()], grid: fightGrid() };
  const table = question("table", { ...common, cells: "difference" });
  // The words weigh the main chances too, so that a rule is never called alike on one of them.
  const weighed = [...new Set([metric(), "success", "destroy"])];
  const words = question("compare", { ...common, metric: weighed, engine: QUICKEST });
  const byLevel = question("compare", { ...common, by: "level", engine: QUICKEST });
  return (
    <>
      <Bar>
        <MenuField
          label="Rule"
          value={subject}
          choices={allRules.value}
          onChange={(chosen) =>
            show({ subject: chosen, other: chosen === other ? subject : other })
          }
        />
        <MenuField label="Compared with" {...ofView("other")} choices={otherRules(subject)} />
        <MeasureSetting of="metric" />
        <GridSettings />
        <FightSettings />
      </Bar>
      <Matrix table={table}>
        <TableTakeAway table={table} post={[words, table]} name="difference" />
      </Matrix>
      <div class="columns below">
        <Prose asked={useAnswer(words)} isQuiet />
        <Prose asked={useAnswer(byLevel)} isQuiet />
      </div>
    </>
  );
}
