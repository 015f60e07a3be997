import { useState } from "preact/hooks";

import { useReply } from "../core/use-reply";
import { view } from "../work/view";
import { Answer } from "./answer";
import { Blocks } from "./blocks";
import { Matrix } from "./matrix";
import { question, tableGrid } from "./questions";
import { Bar, GridSettings } from "./settings";

/** Oddities in the rule's design, each of which marks its cells in the table. */
export function ReviewTab() {
  const { rule } = view.value;
  const asked = useReply({
    call: "findings",
    question: question("review", { rule, ...tableGrid() }),
  });
  const [wanted, setWanted] = useState(0);
  const places = asked.reply?.places ?? [];
  const chosen = wanted < places.length ? wanted : 0;
  return (
    <>
      <Bar>
        <GridSettings offersOwnRows />
      </Bar>
      <Answer asked={asked}>
        {({ verdict, review }) => (
          <>
            {verdict && <Blocks blocks={[verdict]} />}
            <ul class="findings">
              {review.findings.map(({ kind, text }, at) => (
                <li key={at}>
                  <button type="button" aria-pressed={at === chosen} onClick={() => setWanted(at)}>
                    <span class="tag">{kind}</span> {text}
                  </button>
                </li>
              ))}
            </ul>
            <div class="small-print">
              {review.notes.map((note, at) => (
                <p key={at}>{note}</p>
              ))}
            </div>
          </>
        )}
      </Answer>
      <div class="rolls">
        {" "}
        <Matrix
          table={question("table", { rules: [rule], shaded: true, ...tableGrid() })}
          marked={places[chosen]}
          isQuiet
        />
      </div>
    </>
  );
}
