import { type Choices, MenuSetting } from "../controls/fields";
import { view } from "../work/view";
import { Prose } from "./answer";
import { fight, grid, question, useAnswer } from "./questions";
import { Bar, FightSettings, GridSettings, MetricSetting, OtherSetting } from "./settings";
import { Save } from "./take-away";

const CURVES: Choices = [
  ["rows", "This rule"],
  ["rules", "This rule and another"],
];

export function CurvesTab() {
  const { rule, other, metric, curves } = view.value;
  const rules = curves === "rules" ? [other, rule] : [rule];
  const chart = question("chart", {
    rules,
    kind: "curves",
    metric: [metric],
    ...grid(),
    ...fight(),
  });
  return (
    <>
      <Bar>
        <MetricSetting />
        <MenuSetting label="Curves of" of="curves" choices={CURVES} />
        {curves === "rules" && <OtherSetting />}
        <GridSettings />
        <FightSettings />
      </Bar>
      <Prose asked={useAnswer(chart)} />
      <div class="actions">
        <Save label="SVG" question={chart} format="svg" ending="curves.svg" />
        <Save label="PNG" question={chart} format="png" ending="curves.png" />
      </div>
    </>
  );
}
