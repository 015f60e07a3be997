import type { ComponentChildren } from "preact";

import { moveByArrow } from "../controls/arrows";
import { Button } from "../controls/button";
import type { Entry, Tabular } from "../core/types";

/** Lets the figures of a matrix be held. */
export interface Holding {
  held: number | undefined;
  hold: (cell: number) => void;
  /** Cells to draw attention to. */
  marked?: ReadonlySet<number>;
}

interface Props {
  table: Tabular;
  /** Whether it is a sheet's main table, whose figures are centred and coloured. */
  isMatrix?: boolean;
  holding?: Holding;
  /** What ends each row. */
  action?: (row: number) => ComponentChildren;
}

export function Figures({ table, isMatrix = false, holding, action }: Props) {
  const { caption, spanner, header, labels, rows } = table;
  const figureColumns = header.length - labels;
  const holdable = holding ? rows.flat().filter((entry) => entry.cell !== undefined) : [];
  // One figure takes the Tab key, and the arrows go on from there.
  const entrance = holdable.find((entry) => entry.cell === holding?.held) ?? holdable[0];
  const side = (column: number) => (column < labels || !header[column] ? "label" : undefined);
  return (
    <div
      class="scroll"
      tabIndex={entrance ? undefined : 0}
      role="group"
      aria-label={caption || "Table"}
    >
      <table class={isMatrix ? "figures matrix" : "figures"} onKeyDown={move}>
        {caption && (
          <caption>
            <span>{caption}</span>
          </caption>
        )}
        <thead>
          {spanner && figureColumns > 0 && (
            <tr class="spanner">
              {labels > 0 && <td colSpan={labels} />}
              <th colSpan={figureColumns}>{spanner}</th>
            </tr>
          )}
          {header.some(Boolean) && (
            <tr>
              {header.map((heading, column) =>
                heading ? (
                  <th key={column} scope="col" class={side(column)}>
                    {heading}
                  </th>
                ) : (
                  <td key={column} />
                ),
              )}
              {action && <td />}
            </tr>
          )}
        </thead>
        <tbody>
          {rows.map((row, at) => (
            <tr key={at}>
              {row.map((entry, column) =>
                column < labels && figureColumns > 0 ? (
                  <th key={column} scope="row" class={`label ${entry.tone}`}>
                    <span>{entry.text}</span>
                  </th>
                ) : (
                  <Figure
                    key={column}
                    entry={entry}
                    side={side(column)}
                    holding={holding}
                    isEntrance={entry === entrance}
                  />
                ),
              )}
              {action && <td>{action(at)}</td>}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

interface FigureProps {
  entry: Entry;
  side: string | undefined;
  holding: Holding | undefined;
  isEntrance: boolean;
}

function Figure({ entry, side, holding, isEntrance }: FigureProps) {
  const { text, tone, share, cell } = entry;
  // An entry with a share, under no heading, is a histogram's bar.
  if (side && share !== undefined) {
    return (
      <td class="histogram" aria-hidden="true">
        <div style={{ "--share": share }} />
      </td>
    );
  }
  const isMarked = cell !== undefined && holding?.marked?.has(cell);
  const classes = [
    side,
    tone,
    share !== undefined && "shaded",
    (share ?? 0) < 0 && "below",
    isMarked && "marked",
  ];
  return (
    <td class={classes.filter(Boolean).join(" ")} style={{ "--share": Math.abs(share ?? 0) }}>
      {holding && cell !== undefined ? (
        <Button
          text={text}
          tabIndex={isEntrance ? 0 : -1}
          aria-pressed={cell === holding.held}
          onClick={() => holding.hold(cell)}
        />
      ) : (
        text
      )}
    </td>
  );
}

function move(event: KeyboardEvent): void {
  if (event.target instanceof HTMLButtonElement) moveByArrow(event, event.target);
}
