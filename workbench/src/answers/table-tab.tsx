import { Button } from "../controls/button";
import { MenuField } from "../controls/fields";
import { useIsStranger } from "../creatures/use-survey";
import { called } from "../rule/titles";
import { show, view } from "../work/view";
import { Answer } from "./answer";
import { Matrix } from "./matrix";
import { grid, question, QUICKEST, useAnswer } from "./questions";
import { Bar, GridSettings, otherRules } from "./settings";
import { TableTakeAway } from "./take-away";

const NOTHING = "";

/** The roll needed, and in a line how that compares with another rule. */
export function TableTab() {
  const { rule, other, verdict } = view.value;
  const table = question("table", { rules: [rule], shaded: true, grid: grid() });
  return (
    <>
      <Bar>
        <GridSettings />
        <MenuField
          label="Compared with"
          value={verdict ? other : NOTHING}
          choices={[[NOTHING, "Nothing"], ...otherRules()]}
          onChange={(chosen) => show({ verdict: chosen !== NOTHING, other: chosen || other })}
        />
      </Bar>
      <div class="rolls">
        <Matrix table={table} lead={verdict && <Verdict />}>
          <TableTakeAway table={table} name="table" />
        </Matrix>
      </div>
    </>
  );
}

/** The table is what the designer is watching, so it gets a head start. */
const AFTER_THE_TABLE_MS = 120;

function Verdict() {
  const { rule, other } = view.value;
  const comparing = question("compare", {
    rules: [other, rule],
    metric: ["success", "destroy"],
    grid: grid(),
    worth: true,
    engine: QUICKEST,
  });
  const asked = useAnswer(comparing, AFTER_THE_TABLE_MS);
  const isStranger = useIsStranger(other, asked.problem !== undefined);
  if (isStranger) {
    return (
      <div class="verdict">
        <p class="hint">
          Not compared with “{called(other)}”, which needs to know more of these creatures, such as
          their Hit Dice.
        </p>
      </div>
    );
  }
  return (
    <div class="verdict">
      <Answer asked={asked} isQuiet>
        {({ headline, widest }) => (
          <p>
            {headline}{" "}
            {widest && (
              <Button
                text="See where"
                class="link"
                onClick={() => show({ tab: "compare", subject: "", metric: widest })}
              />
            )}
          </p>
        )}
      </Answer>
    </div>
  );
}
