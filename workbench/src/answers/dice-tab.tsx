import { Button } from "../controls/button";
import { TextField } from "../controls/fields";
import { FormulaBox } from "../editor/formula-box";
import { ofView, show, view } from "../work/view";
import { Prose } from "./answer";
import { given, question, useAnswer } from "./questions";
import { Bar } from "./settings";
import { CopyForForum, Save } from "./take-away";

const EXAMPLES = ["4d6dl1", "2d20kh1", "3d6!", "2d6ro1", "4dF", "successes(6d6 >= 5)", "(level)d4"];

/** Any formula, apart from any rule. */
export function DiceTab() {
  const { dice, rival, level } = view.value;
  const readsLevel = /\blevel\b/.test(`${dice} ${rival}`);
  const asking = question("dice", {
    formula: dice,
    others: given(rival) ? [rival] : [],
    grid: { level: readsLevel ? given(level) : undefined },
  });
  const asked = useAnswer(asking);
  return (
    <>
      <Bar>
        <div class="field wide">
          <span>Dice</span>
          <FormulaBox
            label="Dice"
            text={dice}
            isWrong={asked.problem !== undefined}
            onType={(typed) => show({ dice: typed })}
          />
        </div>
        <TextField label="Beside other dice" {...ofView("rival")} size={14} hint="1d12" />
        {readsLevel && <TextField label="Level" {...ofView("level")} size={3} />}
        <p class="hint">
          Try{" "}
          {EXAMPLES.map((example) => (
            <Button
              text={example}
              key={example}

              class="link"
              onClick={() => show({ dice: example })}
            />
          ))}
        </p>
      </Bar>
      <div class="dice">
        <Prose asked={asked} />
      </div>
      <div class="actions">
        <CopyForForum questions={[asking]} />
        <Save label="CSV" question={asking} format="csv" name="dice.csv" />
      </div>
    </>
  );
}
