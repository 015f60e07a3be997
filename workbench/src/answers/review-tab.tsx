import { useState } from "preact/hooks";

import { view } from "../work/view";
import { Answer } from "./answer";
import { SmallPrint } from "./blocks";
import { Matrix } from "./matrix";
import { fightGrid, grid, question, useAnswer } from "./questions";
import { Bar, FightSettings, GridSettings } from "./settings";

/** Oddities in the rule's design, each of which marks its cells in the table. */
export function ReviewTab() {
  const { rule } = view.value;
  const asked = useAnswer(question("review", { rule, grid: fightGrid() }));
  const [wanted, setWanted] = useState(0);
  const findings = asked.reply?.findings ?? [];
  const chosen = wanted < findings.length ? wanted : 0;
  return (
    <>
      <Bar>
        <GridSettings />
        <FightSettings />
      </Bar>
      <Answer asked={asked}>
        {(review) => (
          <>
            <p>{review.conclusion}</p>
            <ul class="findings">
              {review.findings.map(({ kind, text }, at) => (
                <li key={at}>
                  <button type="button" aria-pressed={at === chosen} onClick={() => setWanted(at)}>
                    <span class="tag">{kind}</span> {text}
                  </button>
                </li>
              ))}
            </ul>
            <SmallPrint lines={review.notes} />
          </>
        )}
      </Answer>
      <div class="rolls">
        <Matrix
          table={question("table", { rules: [rule], shaded: true, grid: grid() })}
          marked={findings[chosen]?.places}
          isQuiet
        />
      </div>
    </>
  );
}
