import { call } from "../core/core";
import { complain } from "../work/notices";
import { moveByArrow } from "./arrows";

interface Props {
  label: string;
  rows: readonly (readonly string[])[];
  /**
   * What shows faintly in each empty entry. A grid that has these keeps its headings. Any other has
   * an empty row and column, into which it grows.
   */
  hints?: readonly (readonly string[])[];
  /** The class of an entry that is marked. */
  markOf?: (row: number, column: number) => string | undefined;
  onChange: (rows: string[][]) => void;
  /** Takes what is pasted into the first entry. */
  onPasteTable?: (text: string) => void;
}

/** A small spreadsheet. The first row and column hold its headings. */
export function EntryGrid({ label, rows, hints, markOf, onChange, onPasteTable }: Props) {
  const spare = hints ? 0 : 1;
  const height = Math.max(rows.length + spare, 2);
  const width = Math.max(...rows.map((row) => row.length + spare), 2);
  const entry = (row: number, column: number) => rows[row]?.[column] ?? "";

  const put = (top: number, left: number, block: string[][]) => {
    const next = rows.map((row) => [...row]);
    block.forEach((entries, down) => {
      entries.forEach((text, across) => ((next[top + down] ??= [])[left + across] = text));
    });
    onChange(
      Array.from(next, (row?: string[]) => Array.from(row ?? [], (text?: string) => text ?? "")),
    );
  };

  const paste = (event: ClipboardEvent, row: number, column: number) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!/[\t\n]/.test(text.trim()) && (column === 0 || !/\s/.test(text.trim()))) return;
    event.preventDefault();
    if (row + column === 0 && onPasteTable) onPasteTable(text);
    else call({ call: "split", text }).then((block) => put(row, column, block), complain);
  };

  const size = (column: number) =>
    Math.max(column ? 3 - spare : 6, ...rows.map((row) => Math.min(row[column]?.length ?? 0, 24)));
  const name = (row: number, column: number) =>
    row && column && entry(row, 0) && entry(0, column)
      ? `${entry(row, 0)}, under ${entry(0, column)}`
      : `Row ${row + 1}, column ${column + 1}`;
  const sizes = Array.from({ length: width }, (_, column) => size(column));

  return (
    <div class="scroll">
      <table class="entry-grid" aria-label={label} onKeyDown={moveInGrid}>
        <tbody>
          {Array.from({ length: height }, (_, row) => (
            <tr key={row}>
              {sizes.map((characters, column) => (
                <td key={column}>
                  <input
                    type="text"
                    class={markOf?.(row, column)}
                    aria-label={name(row, column)}
                    aria-invalid={markOf?.(row, column) === "error" || undefined}
                    style={{ minWidth: `calc(${characters}ch + 0.9em)` }}
                    tabIndex={row === 1 - spare && column === 1 - spare ? 0 : -1}
                    readOnly={hints && (row === 0 || column === 0)}
                    placeholder={hints?.[row]?.[column]}
                    spellcheck={false}
                    autocomplete="off"
                    value={entry(row, column)}
                    onFocus={(event) => event.currentTarget.select()}
                    onInput={(event) => put(row, column, [[event.currentTarget.value]])}
                    onPaste={(event) => paste(event, row, column)}
                  />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** Arrows and Enter move as in a spreadsheet. Tab leaves the grid. */
export function moveInGrid(event: KeyboardEvent): void {
  const box = event.target;
  if (!(box instanceof HTMLInputElement) || event.shiftKey) return;
  // Within a text, these keys move the cursor.
  if (event.key === "ArrowLeft" && box.selectionStart !== 0) return;
  if (event.key === "ArrowRight" && box.selectionEnd !== box.value.length) return;
  moveByArrow(event, box, event.key === "Enter" ? "ArrowDown" : event.key);
}
