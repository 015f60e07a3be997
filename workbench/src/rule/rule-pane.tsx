import { Tabs } from "../controls/tabs";
import { Creatures } from "../creatures/creatures";
import { show, view } from "../work/view";
import { Problems } from "./problems";
import { RuleForm } from "./rule-form";
import { RulePicker } from "./rule-picker";
import { RuleText } from "./rule-text";
import { VariantTools } from "./variants";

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
        tools={<VariantTools />}
      >
        <Pane />
      </Tabs>
      <Problems />
    </section>
  );
}
