import { TextSetting } from "../controls/fields";
import { show, view } from "../work/view";
import { Prose } from "./answer";
import { encounter, given, question, useAnswer } from "./questions";
import { Bar, RoundsSetting } from "./settings";
import { CopyForForum } from "./take-away";

/** One encounter: its odds, their spread, and one way that it may go. */
export function EncounterTab() {
  const odds = question("odds", { rules: [view.value.rule], ...encounter() });
  return (
    <>
      <Bar>
        <TextSetting label="Level" of="level" size={3} />
        <TextSetting label="Against" of="against" size={26} hint="6 skeleton, 2 wraith" />
        <RoundsSetting />
        <p class="hint">
          Such as <code>3d4 ghoul</code>, <code>6 skeleton, 2 wraith</code>, or by Hit Dice{" "}
          <code>10x2*</code>
        </p>
      </Bar>
      <div class="columns">
        <section aria-label="The odds">
          <Prose asked={useAnswer(odds)} />
          <div class="actions">
            <CopyForForum question={odds} />
          </div>
        </section>
        <Replay />
      </div>
    </>
  );
}

function Replay() {
  const { rule, seed, rolled } = view.value;
  const played = Number.isSafeInteger(Number(seed)) ? Math.abs(Number(seed)) : 1;
  const asked = useAnswer(
    question("roll", { rule, seed: played, dice: given(rolled), ...encounter() }),
  );
  return (
    <section class="replay" aria-label="A replay">
      <Bar>
        <button
          type="button"
          class="primary"
          onClick={() => show({ seed: String(played + 1), rolled: "" })}
        >
          Roll again
        </button>
        <TextSetting label="Your own dice" of="rolled" size={12} hint="9, 7, 4" />
      </Bar>
      <Prose asked={asked} isQuiet={!given(rolled)} />
    </section>
  );
}
