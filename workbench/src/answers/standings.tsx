// Rules in order of strength, for whichever view has chosen them.

import type { ComponentChildren } from "preact";

import { Button } from "../controls/button";
import { MenuField } from "../controls/fields";
import type { Fields, Grid } from "../core/calls";
import type { StandingsRow } from "../core/types";
import { creatureChoices, useCreatureLabels } from "../creatures/use-survey";
import { foes } from "../rule/profile";
import { ofScope, scope } from "../work/scope-on-show";
import { show } from "../work/view";
import { Answer, Caveats } from "./answer";
import { Blocks, SmallPrint, Words } from "./blocks";
import { Figures } from "./figures";
import { Picture } from "./picture";
import { fightGrid, narrowed, question, useAnswer } from "./questions";
import { FightSettings, GridSettings, MeasureSetting, rankedBy } from "./settings";
import { CopyAsRichText, CopyForForum, Save } from "./take-away";

const USUAL_MEASURES = ["success", "destroy", "removed"];

const areNamed = () => foes.value !== "hd" && foes.value !== "turn";

/** The creatures to choose from, and the one that has been chosen, if it is among them. */
function useOnly(): { labels: string[]; only: string } {
  const labels = useCreatureLabels() ?? [];
  const isKnown = areNamed() && labels.includes(scope.value.only);
  return { labels, only: isKnown ? scope.value.only : "" };
}

export function StandingsSettings() {
  const { labels, only } = useOnly();
  return (
    <>
      <MeasureSetting of="rankedBy" />
      <GridSettings />
      {areNamed() && (
        <MenuField
          label="Against"
          {...ofScope("only")}
          value={only}
          choices={[["", "All of them"], ...creatureChoices(labels)]}
        />
      )}
      <FightSettings />
    </>
  );
}

interface Props {
  /** The rules, or one rule and what to try of it. */
  fields: Fields<"rank">;
  /** What its files are called. */
  name: string;
  /** What ends each row. */
  action: (row: StandingsRow) => ComponentChildren;
}

export function Standings({ fields, name, action }: Props) {
  const { only } = useOnly();
  const grid: Grid = narrowed(fightGrid(), only ? [["creature", only]] : []);
  const ranking = question("rank", {
    ...fields,
    metric: [...new Set([rankedBy(), ...USUAL_MEASURES])],
    grid,
  });
  return (
    <Answer asked={useAnswer(ranking)}>
      {(shown) => (
        <>
          <p class="conclusion">
            <Words rich={shown.conclusion} />
          </p>
          <div class="standings">
            <Figures
              table={shown.table}
              action={(at) => shown.rows[at] && action(shown.rows[at])}
            />
          </div>
          <div class="actions" role="group" aria-label="Take the standings away">
            <CopyForForum questions={[ranking]} />
            <CopyAsRichText question={ranking} />
            <Save label="Chart" question={ranking} format="png" name={`${name}.png`} />
            <Save label="PDF" question={ranking} format="pdf" name={`${name}.pdf`} />
            <Save label="Excel" question={ranking} format="xlsx" name={`${name}.xlsx`} />
          </div>
          <Blocks blocks={shown.remarks} />
          {shown.chart && <Picture {...shown.chart} class="chart" />}
          <SmallPrint lines={shown.notes} />
          <Caveats shown={shown} />
        </>
      )}
    </Answer>
  );
}

/** Opens the map of a row's rule against the baseline. */
export function ToMap({ row, baseline }: { row: StandingsRow; baseline: string }) {
  if (row.rule === baseline) return null;
  const open = () =>
    show({
      ...scope.value,
      tab: "compare",
      subject: row.rule,
      other: baseline,
      metric: rankedBy(),
    });
  return <Button text="Map" class="link" aria-label={`Map of ${row.title}`} onClick={open} />;
}
