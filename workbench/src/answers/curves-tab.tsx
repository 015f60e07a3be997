import { type Choices, MenuField } from "../controls/fields";
import { ofView, type View, view } from "../work/view";
import { Prose } from "./answer";
import { fight, grid, question, useAnswer } from "./questions";
import { Bar, FightSettings, GridSettings, MetricSetting, OtherSetting } from "./settings";
import { Save } from "./take-away";

const CURVES: Choices<View["curves"]> = [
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
        <MenuField label="Curves of" {...ofView("curves")} choices={CURVES} />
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
