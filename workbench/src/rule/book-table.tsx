import { EntryGrid } from "../controls/entry-grid";
import type { Blank } from "../core/types";
import { Remove } from "./blanks";
import { drafts, placeOf, stopTyping, typeIn } from "./current";
import { isWrong } from "./problems";

/** A box for each entry of a larger table would make typing slow. */
const MOST_ENTRIES = 2000;

export function BookTable({ blank, rows }: { blank: Blank; rows: string[][] }) {
  const { section, name } = blank.slot;
  const draft = drafts.value.get(placeOf(blank));
  const shown = draft === undefined ? rows : (JSON.parse(draft) as string[][]);
  const width = shown.reduce((widest, row) => Math.max(widest, row.length), 0);
  const tabulate = (typed: string[][]) =>
    typeIn(placeOf(blank), JSON.stringify(typed), {
      do: "tabulate",
      name,
      rows: withoutEmptyLines(typed),
    });
  return (
    <div class={isWrong(blank) ? "book-table wrong" : "book-table"} onFocusOut={leave}>
      <div class="named">
        <code>{name}</code>
        {blank.removable && <Remove section={section} name={name} />}
      </div>
      {shown.length * width > MOST_ENTRIES ? (
        <p class="hint">This table is too large for the grid. Change it under Text.</p>
      ) : (
        <EntryGrid label={`The table ${name}`} rows={shown} onChange={tabulate} />
      )}
    </div>
  );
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
