import { Button } from "../controls/button";
import { type Choices, MenuField, TextField } from "../controls/fields";
import type { Grid } from "../core/calls";
import { useReply } from "../core/use-reply";
import { creatureChoices, useCreatureLabels } from "../creatures/use-survey";
import { spoken } from "../rule/blanks";
import { measure, measures } from "../rule/profile";
import { ranked } from "../work/comparison";
import { ofView, show, type View, view } from "../work/view";
import { Answer, Prose } from "./answer";
import { Picture } from "./picture";
import { fightGrid, given, namedCreatures, question, useAnswer } from "./questions";
import { Bar, FightSettings, OtherSetting, FightLength } from "./settings";
import { CopyForForum } from "./take-away";

/** The value in the menu of creatures that stands for a group. */
const MIXED = "";

/** One encounter: its odds, their spread, and one way that it may go. */
export function EncounterTab() {
  const labels = useCreatureLabels();
  if (!labels) return <div class="answer" aria-busy="true" />;
  const { level, against, creature } = view.value;
  const chosen =
    creature === MIXED || labels.includes(creature) ? creature : (labels[0] ?? creature);
  const { count, fight } = fightGrid();
  const encounter: Grid =
    chosen === MIXED
      ? { level, fight, creatures: { ...namedCreatures(), against } }
      : { level, fight, count, creatures: { ...namedCreatures(), creature: [chosen] } };
  const choose = (label: string) => {
    const group = `6 ${labels[0] ?? ""}, 2 ${labels[4] ?? labels.at(-1) ?? ""}`;
    show({ creature: label, against: against || group });
  };
  const choices = creatureChoices(labels);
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
            <FightLength />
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
  const odds = question("odds", { rules: [view.value.rule], grid: encounter });
  return (
    <section aria-label="The odds">
      <Prose asked={useAnswer(odds)} />
      <div class="actions">
        <CopyForForum questions={[odds]} />
      </div>
    </section>
  );
}

const BESIDE: Choices<View["beside"]> = [
  ["other", "Another rule"],
  ["comparison", "The rules ticked in Compare"],
  ["none", "Nothing"],
];

function Spread({ encounter }: { encounter: Grid }) {
  const { rule, other, beside } = view.value;
  const counts = measures.value.filter(({ is_chance }) => !is_chance);
  const others = { other: [other], comparison: ranked(), none: [] }[beside];
  const rules = [...new Set([rule, ...others])];
  const of = measure(view.value.of, "removed");
  const spread = question("spread", { rules, of, grid: encounter });
  const asked = useReply({ call: "preview", question: spread, setup: {} });
  return (
    <section class="spread" aria-label="The spread">
      <Bar>
        <MenuField
          label="The spread of"
          {...ofView("of")}
          choices={counts.map(({ name }) => [name, spoken(name)])}
        />
        <MenuField label="Beside" {...ofView("beside")} choices={BESIDE} />
        {beside === "other" && <OtherSetting label="The other rule" />}
      </Bar>
      <Answer asked={asked} isQuiet>
        {(svg) => <Picture title="The chance of each number" svg={svg} class="chart" />}
      </Answer>
    </section>
  );
}

function Replay({ encounter }: { encounter: Grid }) {
  const { rule, rolled, seed } = view.value;
  const asked = useAnswer(question("roll", { rule, seed, dice: given(rolled), grid: encounter }));
  return (
    <section class="replay" aria-label="A replay">
      <Bar>
        <Button
          text="Roll again"
          class="primary"
          onClick={() => show({ seed: seed + 1, rolled: "" })}
        />
        <TextField label="Your own dice" {...ofView("rolled")} size={12} hint="9, 7, 4" />
      </Bar>
      <Prose asked={asked} isQuiet />
    </section>
  );
}
