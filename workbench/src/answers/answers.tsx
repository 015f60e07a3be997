import type { FunctionComponent } from "preact";

import { Tabs } from "../controls/tabs";
import { show, view } from "../work/view";
import { ChancesTab } from "./chances-tab";
import { CompareTab } from "./compare-tab";
import { CurvesTab } from "./curves-tab";
import { DiceTab } from "./dice-tab";
import { EncounterTab } from "./encounter-tab";
import { PrintTab } from "./print-tab";
import { ReviewTab } from "./review-tab";
import { TableTab } from "./table-tab";
import { TuneTab } from "./tune-tab";

const TABS = [
  ["table", "Table", TableTab],
  ["chances", "Chances", ChancesTab],
  ["compare", "Compare", CompareTab],
  ["curves", "Curves", CurvesTab],
  ["encounter", "Encounter", EncounterTab],
  ["review", "Review", ReviewTab],
  ["tune", "Tune", TuneTab],
  ["dice", "Dice", DiceTab],
  ["print", "Print & save", PrintTab],
] as const satisfies [string, string, FunctionComponent][];

/** Only the tab on show exists, so nothing else is worked out. */
export function Answers() {
  const [chosen, , Tab] = TABS.find(([tab]) => tab === view.value.tab) ?? TABS[0];
  return (
    <section class="answers" id="answers" tabIndex={-1} aria-label="What the rule gives">
      <Tabs
        id="answer"
        label="Answers"
        tabs={TABS.map(([tab, name]) => [tab, name])}
        chosen={chosen}
        onChoose={(tab) => show({ tab })}
      >
        <Tab key={view.value.rule} />
      </Tabs>
    </section>
  );
}
