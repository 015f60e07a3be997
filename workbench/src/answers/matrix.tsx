// A table of figures, any of which can be held to see its exact value and the reasons for it.

import type { ComponentChildren } from "preact";

import { IconButton } from "../controls/button";
import type { Pairs, Question } from "../core/calls";
import { show, view } from "../work/view";
import { Answer, Caveats, Prose } from "./answer";
import { Key, Legend, Matrices, SheetTitle } from "./blocks";
import { cellAt, placeOf } from "./places";
import { narrowed, question, useAnswer } from "./questions";

const FIRST_CHANCES = ["success", "destroy"];

interface Props {
  table: Question<"table">;
  /** What goes between the title and the table. */
  lead?: ComponentChildren;
  /** Places to draw attention to, each given by its values along some axes. */
  marked?: readonly Pairs[];
  isQuiet?: boolean;
  /** What goes between the table and its legend. */
  children?: ComponentChildren;
}

export function Matrix({ table, lead, marked = [], isQuiet, children }: Props) {
  const asked = useAnswer(table);
  const place = view.value.held;
  return (
    <Answer asked={asked} isQuiet={isQuiet}>
      {(shown) => {
        const held = place.length > 0 ? cellAt(shown.axes, place) : undefined;
        const hold = (cell: number) => {
          show({ held: cell === held ? [] : placeOf(shown.axes, cell) });
          setTimeout(() =>
            document.querySelector(".held > button")?.scrollIntoView({ block: "nearest" }),
          );
        };
        const cells = new Set(marked.flatMap((mark) => cellAt(shown.axes, mark) ?? []));
        return (
          <>
            <SheetTitle sheet={shown.sheet} />
            {lead}
            <Key sheet={shown.sheet} />
            <Matrices sheet={shown.sheet} holding={{ held, hold, marked: cells }} />
            {held === undefined ? (
              <p class="hint">Choose any figure to see its exact value, and why.</p>
            ) : (
              <Held table={table} place={placeOf(shown.axes, held)} />
            )}
            {children}
            <Legend sheet={shown.sheet} />
            <Caveats shown={shown} />
          </>
        );
      }}
    </Answer>
  );
}

function Held({ table, place }: { table: Question<"table">; place: Pairs }) {
  const metric = [...new Set([...(table.metric ?? []), ...FIRST_CHANCES])];
  const odds = question("odds", {
    rules: table.rules,
    grid: narrowed(table.grid ?? {}, place),
    metric,
    engine: { engine: "both" },
    // The fractions of a whole encounter run to dozens of digits.
    fractions: metric.length === FIRST_CHANCES.length,
  });
  const asked = useAnswer(odds);
  const letGo = () => {
    document.querySelector<HTMLElement>(".matrix [aria-pressed=true]")?.focus();
    show({ held: [] });
  };
  return (
    <section class="held" aria-label="The figure that is held">
      <IconButton icon="close" label="Let this figure go" onClick={letGo} />
      <Prose asked={asked} isQuiet />
    </section>
  );
}
