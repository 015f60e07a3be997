import { useState } from "preact/hooks";

import { Button, IconButton } from "../controls/button";
import { EntryGrid } from "../controls/entry-grid";
import { Message } from "../controls/message";
import { call } from "../core/core";
import type { TableDoubt, TableForm } from "../core/types";
import { useReply } from "../core/use-reply";
import { complain } from "../work/notices";
import { show, view } from "../work/view";
import { drafts, edit, stopTyping, textsFor, typeIn } from "./current";
import { Mends } from "./mends";

/** A box for each entry of a larger table would make typing slow. */
const MOST_ENTRIES = 2000;
/** Half an entry is often wrong, so the table is read only once the typing pauses. */
const PAUSE_MS = 300;

export function BookTable({ table: { name, rows, is_removable } }: { table: TableForm }) {
  const place = `table ${name}`;
  const draft = drafts.value.get(place);
  const shown = draft === undefined ? rows : (JSON.parse(draft) as string[][]);
  const width = shown.reduce((widest, row) => Math.max(widest, row.length), 0);
  const tabulate = (typed: string[][]) =>
    typeIn(place, JSON.stringify(typed), {
      do: "tabulate",
      name,
      rows: withoutEmptyLines(typed),
    });
  const [leftOut, setLeftOut] = useState<string[]>([]);
  const [hasGuessedHeadings, setHasGuessedHeadings] = useState(false);
  const { rule } = view.value;
  const isShown = shown.length * width <= MOST_ENTRIES;
  const files = textsFor([rule]);
  const asked = { call: "read_table", rule, files, name, rows: shown } as const;
  const { reply: reading, isFresh } = useReply(isShown ? asked : undefined, PAUSE_MS);
  const doubts = reading?.doubts ?? [];
  const markOf = (row: number, column: number) =>
    doubts.find(({ cells }) => cells.some((cell) => cell[0] === row && cell[1] === column))?.problem
      .kind;
  const replace = (whole: string[][]) => {
    tabulate(whole);
    stopTyping();
  };
  const paste = async (text: string) => {
    const found = await call({ call: "find_table", text });
    if (found.rows.length < 2)
      throw new Error("What was pasted has no headings with rows under them.");
    replace(found.rows);
    setLeftOut(found.left_out);
    setHasGuessedHeadings(found.has_guessed_headings);
    if (reading?.summary && view.value.foes === "classic") show({ foes: "rows" });
  };
  const remove = () => void edit({ do: "remove_table", name }).catch(complain);
  return (
    <div class="book-table" onFocusOut={leave}>
      <div class="named">
        <code>{name}</code>
        {is_removable && (
          <IconButton icon="close" label={`Remove ${name}`} isOnce onClick={remove} />
        )}
      </div>
      {isShown ? (
        <EntryGrid
          label={`The table ${name}`}
          rows={shown}
          markOf={markOf}
          onChange={tabulate}
          onPasteTable={(text) => void paste(text).catch(complain)}
        />
      ) : (
        <p class="hint">This table is too large for the grid. Change it under Text.</p>
      )}
      <div class="reading" role="status" aria-busy={isShown && !isFresh}>
        {doubts.map((doubt, at) => (
          <Doubt key={at} doubt={doubt} rows={shown} isFresh={isFresh} />
        ))}
        {reading?.summary && (
          <p class="hint">{reading.summary} Paste a whole table into the first cell.</p>
        )}
        {hasGuessedHeadings && (
          <p class="hint">
            The paste did not show where each heading ends. Check the top row against your book, and
            correct it in the grid.
          </p>
        )}
        {leftOut.length > 0 && <p class="hint">Left out of the paste: {quoted(leftOut)}.</p>}
        <div class="actions">
          {reading?.corrections.map(({ label, rows: corrected }) => (
            <Button
              text={label}
              key={label}

              disabled={!isFresh}
              onClick={() => replace(corrected)}
            />
          ))}
        </div>
      </div>
    </div>
  );
}

function Doubt({
  doubt,
  rows,
  isFresh,
}: {
  doubt: TableDoubt;
  rows: string[][];
  isFresh: boolean;
}) {
  const [row = 0, column = 0] = doubt.cells.length === 1 ? (doubt.cells[0] ?? []) : [];
  const [side, top] = [rows[row]?.[0], rows.find((cells) => cells.length > 1)?.[column]];
  return (
    <div class="doubt">
      {row > 0 && column > 0 && (
        <b>
          {side}, under {top}
        </b>
      )}
      <Message problem={doubt.problem}>{isFresh && <Mends problem={doubt.problem} />}</Message>
    </div>
  );
}

function quoted(lines: string[]): string {
  const [most, longest] = [4, 40];
  const cut = (line: string) => (line.length > longest ? `${line.slice(0, longest)}…` : line);
  const first = lines.slice(0, most).map((line) => `“${cut(line)}”`);
  return first.join(", ") + (lines.length > most ? ` and ${lines.length - most} more` : "");
}

function withoutEmptyLines(rows: string[][]): string[][] {
  const isFilled = (entry = "") => entry.trim() !== "";
  const isUsed = (column: number) => rows.some((row) => isFilled(row[column]));
  return rows.filter((row) => row.some(isFilled)).map((row) => row.filter((_, at) => isUsed(at)));
}

function leave(event: FocusEvent): void {
  const next = event.relatedTarget;
  const table = event.currentTarget;
  if (!(table instanceof Node && next instanceof Node && table.contains(next))) stopTyping();
}
