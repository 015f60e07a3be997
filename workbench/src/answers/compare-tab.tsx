import { view } from "../work/view";
import { Prose } from "./answer";
import { Matrix } from "./matrix";
import { fight, grid, question, useAnswer } from "./questions";
import { Bar, FightSettings, GridSettings, MetricSetting, OtherSetting } from "./settings";
import { TableTakeAway } from "./take-away";

/** The difference from another rule, as a map and in words. */
export function CompareTab() {
  const { rule, other, metric } = view.value;
  const options = { rules: [other, rule], metric: [metric], ...grid(), ...fight() };
  const table = question("table", { ...options, cells: "difference" });
  const words = useAnswer(question("compare", { ...options, engine: "quickest" }));
  const byLevel = useAnswer(question("compare", { ...options, engine: "quickest", by: "level" }));
  return (
    <>
      <Bar>
        <OtherSetting />
        <MetricSetting />
        <GridSettings />
        <FightSettings />
      </Bar>
      <Matrix table={table}>
        <TableTakeAway table={table} name="difference" />
      </Matrix>
      <div class="columns below">
        <Prose asked={words} isQuiet />
        <Prose asked={byLevel} isQuiet />
      </div>
    </>
  );
}
