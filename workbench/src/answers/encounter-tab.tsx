import { useState } from "preact/hooks";

import { Check, MenuField, TextField } from "../controls/fields";
import type { Grid } from "../core/calls";
import { useReply } from "../core/use-reply";
import { useCreatureLabels } from "../creatures/use-survey";
import { spoken } from "../rule/blanks";
import { ofView, show, view } from "../work/view";
import { Answer, Prose } from "./answer";
import { Picture } from "./picture";
import { creatureList, fight, given, question, useAnswer } from "./questions";
import { Bar, FightSettings, OtherSetting, RoundsSetting, useMeasures } from "./settings";
import { CopyForForum } from "./take-away";

/** The value in the menu of creatures that stands for a group. */
const MIXED = "";
const MOST_OFFERED = 1000;

/** One encounter: its odds, their spread, and one way that it may go. */
export function EncounterTab() {
  const labels = useCreatureLabels();
  if (!labels) return <div class="answer" aria-busy="true" />;
  const { level, against, creature } = view.value;
  const chosen =
    creature === MIXED || labels.includes(creature) ? creature : (labels[0] ?? creature);
  const foes: Grid = chosen === MIXED ? { against, count: undefined } : { creature: [chosen] };
  const encounter = { level, ...creatureList(), ...fight(), ...foes };
  const choose = (label: string) => {
    const group = `6 ${labels[0] ?? ""}, 2 ${labels[4] ?? labels.at(-1) ?? ""}`;
    show({ creature: label, against: against || group });
  };
  const choices = labels.slice(0, MOST_OFFERED).map((label) => [label, label] as const);
  return (
    <>
      <Bar>
        <TextField label="Level" {...ofView("level")} size={3} />
        <MenuField
          label="Creature"
          value={chosen}
          choices={[...choices, [MIXED, "A mixed group"]]}
          onChange={choose}
        />
        {chosen === MIXED ? (
          <>
            <TextField
              label="Against"
              {...ofView("against")}
              size={26}
              hint="3d4 skeleton, 2x4**"
            />
            <RoundsSetting />
          </>
        ) : (
          <FightSettings />
        )}
      </Bar>
      <div class="columns">
        <Odds encounter={encounter} />
        <Replay encounter={encounter} />
      </div>
      <Spread encounter={encounter} />
    </>
  );
}

function Odds({ encounter }: { encounter: Grid }) {
  const odds = question("odds", { rules: [view.value.rule], ...encounter });
  return (
    <section aria-label="The odds">
      <Prose asked={useAnswer(odds)} />
      <div class="actions">
        <CopyForForum question={odds} />
      </div>
    </section>
  );
}

function Spread({ encounter }: { encounter: Grid }) {
  const { rule, other, of } = view.value;
  const counts = useMeasures().filter((measure) => !measure.is_chance);
  const [isAlone, setAlone] = useState(false);
  const spread = question("spread", { rules: isAlone ? [rule] : [rule, other], of, ...encounter });
  const asked = useReply({ call: "preview", question: spread, setup: {} });
  return (
    <section class="spread" aria-label="The spread">
      <Bar>
        <MenuField
          label="The spread of"
          {...ofView("of")}
          choices={counts.map(({ name }) => [name, spoken(name)])}
        />
        {!isAlone && <OtherSetting label="Beside" />}
        <Check label="This rule alone" checked={isAlone} onCheck={setAlone} />
      </Bar>
      <Answer asked={asked} isQuiet>
        {(svg) => <Picture title="The chance of each number" svg={svg} class="chart" />}
      </Answer>
    </section>
  );
}

function Replay({ encounter }: { encounter: Grid }) {
  const { rule, rolled, seed } = view.value;
  const asked = useAnswer(question("roll", { rule, seed, dice: given(rolled), ...encounter }));
  return (
    <section class="replay" aria-label="A replay">
      <Bar>
        <button type="button" class="primary" onClick={() => show({ seed: seed + 1, rolled: "" })}>
          Roll again
        </button>
        <TextField label="Your own dice" {...ofView("rolled")} size={12} hint="9, 7, 4" />
      </Bar>
      <Prose asked={asked} isQuiet />
    </section>
  );
}
