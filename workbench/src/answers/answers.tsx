import type { FunctionComponent } from "preact";

import { Tabs } from "../controls/tabs";
import { profile } from "../rule/profile";
import { show, type View, view } from "../work/view";
import { BookletTab } from "./booklet-tab";
import { ChancesTab } from "./chances-tab";
import { CurvesTab } from "./curves-tab";
import { DiceTab } from "./dice-tab";
import { EncounterTab } from "./encounter-tab";
import { FamilyTab } from "./family-tab";
import { MapTab } from "./map-tab";
import { PrintTab } from "./print-tab";
import { ReviewTab } from "./review-tab";
import { StandingsTab } from "./standings-tab";
import { TableTab } from "./table-tab";
import { TuneTab } from "./tune-tab";
import { WorthTab } from "./worth-tab";

/** A designer's questions. */
const TOPICS = [
  ["table", "Table"],
  ["compare", "Compare"],
  ["fight", "Fight"],
  ["improve", "Improve"],
  ["print", "Print & save"],
] as const;

type Topic = (typeof TOPICS)[number][0];

/** Each view, under its question. */
const VIEWS: Record<View["tab"], { topic: Topic; name: string; Tab: FunctionComponent }> = {
  table: { topic: "table", name: "Rolls", Tab: TableTab },
  chances: { topic: "table", name: "Chances", Tab: ChancesTab },
  curves: { topic: "table", name: "Curves", Tab: CurvesTab },
  dice: { topic: "table", name: "Any dice", Tab: DiceTab },
  standings: { topic: "compare", name: "Standings", Tab: StandingsTab },
  family: { topic: "compare", name: "Family", Tab: FamilyTab },
  compare: { topic: "compare", name: "Map", Tab: MapTab },
  encounter: { topic: "fight", name: "Fight", Tab: EncounterTab },
  worth: { topic: "improve", name: "Try values", Tab: WorthTab },
  review: { topic: "improve", name: "Review", Tab: ReviewTab },
  tune: { topic: "improve", name: "Tune", Tab: TuneTab },
  print: { topic: "print", name: "Sheet", Tab: PrintTab },
  booklet: { topic: "print", name: "Booklet", Tab: BookletTab },
};

const viewsOf = (topic: Topic) =>
  (Object.keys(VIEWS) as View["tab"][]).filter((tab) => VIEWS[tab].topic === topic);

/** The view that each question was left at. */
const lastSeen = new Map<Topic, View["tab"]>();

/** Only the view on show exists, so nothing else is worked out. */
export function Answers() {
  const { tab, rule } = view.value;
  const { topic, Tab } = VIEWS[tab];
  lastSeen.set(topic, tab);
  const views = viewsOf(topic);
  // Other questions wait until it is known which measures suit the rule. The first table needs none.
  const answer = (
    <>
      {(profile.value !== undefined || tab === "table") && <Tab key={rule} />}
      {!profile.value && <div class="answer" aria-busy="true" />}
    </>
  );
  return (
    <section class="answers" id="answers" tabIndex={-1} aria-label="What the rule gives">
      <Tabs
        id="topic"
        label="Answers"
        tabs={TOPICS}
        chosen={topic}
        onChoose={(chosen) => show({ tab: lastSeen.get(chosen) ?? viewsOf(chosen)[0] })}
      >
        {views.length > 1 ? (
          <Tabs
            id="view"
            label="Views"
            tabs={views.map((one) => [one, VIEWS[one].name])}
            chosen={tab}
            onChoose={(chosen) => show({ tab: chosen, subject: "" })}
          >
            {answer}
          </Tabs>
        ) : (
          answer
        )}
      </Tabs>
    </section>
  );
}
