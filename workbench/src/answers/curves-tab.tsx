import { type Choices, MenuField } from "../controls/fields";
import { ofView, type View, view } from "../work/view";
import { Answer, Caveats } from "./answer";
import { Picture } from "./picture";
import { fightGrid, question, useAnswer } from "./questions";
import { Bar, FightSettings, GridSettings, MeasureSetting, metric, OtherSetting } from "./settings";
import { named, Save } from "./take-away";

const CURVES: Choices<View["curves"]> = [
  ["rows", "This rule"],
  ["rules", "This rule and another"],
];

export function CurvesTab() {
  const { rule, other, curves } = view.value;
  const rules = curves === "rules" ? [other, rule] : [rule];
  const chart = question("chart", {
    rules,
    kind: "curves",
    metric: [metric()],
    grid: fightGrid(),
  });
  return (
    <>
      <Bar>
        <MeasureSetting of="metric" />
        <MenuField label="Curves of" {...ofView("curves")} choices={CURVES} />
        {curves === "rules" && <OtherSetting />}
        <GridSettings />
        <FightSettings />
      </Bar>
      <Answer asked={useAnswer(chart)}>
        {(shown) => (
          <>
            <Picture {...shown.chart} class="chart" />
            <Caveats shown={shown} />
          </>
        )}
      </Answer>
      <div class="actions">
        <Save label="SVG" question={chart} format="svg" name={named("curves.svg")} />
        <Save label="PNG" question={chart} format="png" name={named("curves.png")} />
      </div>
    </>
  );
}
