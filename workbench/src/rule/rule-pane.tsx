import { useLayoutEffect, useState } from "preact/hooks";

import { grid, question, useAnswer } from "../answers/questions";
import { Menu } from "../controls/fields";
import { Icon, IconButton } from "../controls/icon";
import { Message } from "../controls/message";
import { Tabs } from "../controls/tabs";
import { Creatures } from "../creatures/creatures";
import { ruleChoices } from "../work/lists";
import { tell } from "../work/notices";
import { change, undo } from "../work/undo";
import { show, view } from "../work/view";
import { rule } from "./current";
import { Gallery } from "./gallery";
import { problems } from "./problems";
import { RuleForm } from "./rule-form";
import { RuleText } from "./rule-text";

/** Half a formula is always wrong, so the rule is checked only once the typing pauses. */
const PAUSE_MS = 400;

const PANES = [
  ["form", "Rule", RuleForm],
  ["text", "Text", RuleText],
  ["creatures", "Creatures", Creatures],
] as const;

export function RulePane() {
  const [chosen, , Pane] = PANES.find(([pane]) => pane === view.value.pane) ?? PANES[0];
  return (
    <section class="rule-pane" aria-label="Your rule">
      <RulePicker />
      <Tabs
        id="pane"
        label="Your rule"
        tabs={PANES.map(([pane, name]) => [pane, name])}
        chosen={chosen}
        onChoose={(pane) => show({ pane })}
      >
        <Pane />
      </Tabs>
      <Problems />
    </section>
  );
}

function RulePicker() {
  const [isChoosing, setChoosing] = useState(false);
  const choose = (name: string) => {
    const { rule: left, other } = view.value;
    show({ rule: name, other: name === other ? left : other });
  };
  const remove = () => {
    const name = view.value.rule;
    change(name, undefined);
    tell({ text: `Deleted “${name}”.`, action: { label: "Undo", run: undo } });
  };
  return (
    <div class="rule-picker">
      <Menu
        label="Your rules"
        value={view.value.rule}
        choices={ruleChoices.value}
        onChoose={choose}
      />
      <button type="button" onClick={() => setChoosing(true)}>
        <Icon name="plus" /> New rule
      </button>
      <IconButton
        icon="remove"
        label="Delete this rule"
        disabled={ruleChoices.value.length < 2}
        onClick={remove}
      />
      {isChoosing && <Gallery onClose={() => setChoosing(false)} />}
    </div>
  );
}

function Problems() {
  const name = rule.value?.name;
  const asked = useAnswer(question("rules", { action: "check", rule: name, ...grid() }), PAUSE_MS);
  const { problem, isFresh, reply } = asked;
  useLayoutEffect(() => {
    const found = problem ? [problem] : isFresh ? reply?.messages : undefined;
    // The others are about the levels or the creatures, and are shown with the answer.
    problems.value = found?.filter(({ span }) => span?.source.match(/\.toml$|^built-in/i));
  }, [problem, isFresh, reply]);
  const lines = problems.value?.map((found, at) => <Message key={at} problem={found} />);
  return (
    <div
      class="problems"
      role="status"
      aria-label="Problems"
      tabIndex={lines?.length ? 0 : undefined}
    >
      {lines}
    </div>
  );
}
