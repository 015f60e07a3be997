// A row for each variant, and a column for each input of their parent.

import { useEffect, useRef, useState } from "preact/hooks";

import { Button, IconButton } from "../controls/button";
import { Dialog } from "../controls/dialog";
import { moveInGrid } from "../controls/entry-grid";
import { asChoices, Menu, MenuField, TextField } from "../controls/fields";
import type { Family, FamilyCell, FamilyColumn, FamilyRow, VariantEdit } from "../core/types";
import { useCreatureNames } from "../creatures/use-survey";
import { spoken } from "../rule/blanks";
import { editVariant } from "../rule/edit-variant";
import { withDependants } from "../work/file";
import { complain, tell } from "../work/notices";
import { remove } from "../work/remove";
import { files } from "../work/shelf";
import { show } from "../work/view";

/** One input of one variant. */
interface Spot {
  row: FamilyRow;
  column: FamilyColumn;
}

const change = (row: FamilyRow, wanted: VariantEdit, typedIn?: string) =>
  void editVariant(row.rule, wanted, typedIn).catch(complain);

function setInput({ row, column }: Spot, kind: string | null, text: string): void {
  const { name, choices } = column;
  const wanted = { do: "set_input", name, kind, text, is_choice: choices.length > 0 } as const;
  change(row, wanted, kind === null ? name : undefined);
}

/** `added` is the variant that was just made, whose name is to be typed next. */
export function FamilyGrid({ family, added }: { family: Family; added: string }) {
  const { columns, rows } = family;
  const [excepting, setExcepting] = useState<Spot | undefined>(undefined);
  if (rows.length === 0) return null;
  return (
    <div class="scroll">
      <table class="family-grid" aria-label="The family" onKeyDown={moveInGrid}>
        <thead>
          <tr>
            <th scope="col">Variant</th>
            {columns.map(({ name, about }) => (
              <th key={name} scope="col" title={about ?? undefined}>
                {spoken(name)}
              </th>
            ))}
            <td />
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.rule}>
              <td class="name">
                <Typed
                  label={`Name of ${row.title}`}
                  text={row.title}
                  isNew={row.rule === added}
                  onType={(title) => change(row, { do: "retitle", title }, "title")}
                />
                {row.has_more && <small>Its rule changes more.</small>}
              </td>
              {columns.map((column, at) => (
                <td key={column.name}>
                  <Cell {...{ row, column }} cell={row.cells[at]} onExcept={setExcepting} />
                </td>
              ))}
              <td class="tools">
                <RowTools row={row} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {excepting && <ExceptionDialog {...excepting} onClose={() => setExcepting(undefined)} />}
    </div>
  );
}

/** A box that shows what is being typed in it, until the file has caught up. */
function Typed(props: {
  label: string;
  text: string;
  hint?: string;
  isNew?: boolean;
  onType: (text: string) => void;
}) {
  const [draft, setDraft] = useState<string | undefined>(undefined);
  const [left, setLeft] = useState(props.text);
  const [hasFocus, setFocus] = useState(false);
  const box = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (props.isNew && document.activeElement === document.body) box.current?.focus();
  }, [props.isNew]);
  if (props.text !== left) {
    setLeft(props.text);
    if (!hasFocus || props.text === draft) setDraft(undefined);
  }
  return (
    <input
      ref={box}
      type="text"
      aria-label={props.label}
      placeholder={props.hint}
      spellcheck={false}
      autocomplete="off"
      value={draft ?? props.text}
      onFocus={(event) => {
        setFocus(true);
        event.currentTarget.select();
      }}
      onBlur={() => setFocus(false)}
      onInput={(event) => {
        setDraft(event.currentTarget.value);
        props.onType(event.currentTarget.value);
      }}
    />
  );
}

function Cell(props: Spot & { cell: FamilyCell | undefined; onExcept: (spot: Spot) => void }) {
  const { row, column, cell } = props;
  const label = `${spoken(column.name)} of ${row.title}`;
  const set = (kind: string | null, text: string) => setInput(props, kind, text);
  const text = cell?.value ?? "";
  const inherited = column.choices.find(([value]) => value === column.inherited)?.[1];
  return (
    <>
      <div class={text ? "value own" : "value"}>
        {column.choices.length > 0 ? (
          <Menu
            label={label}
            value={text}
            choices={[["", `(${inherited ?? column.inherited})`], ...column.choices]}
            onChange={(chosen) => set(null, chosen)}
          />
        ) : (
          <Typed label={label} text={text} hint={column.inherited} onType={(to) => set(null, to)} />
        )}
        <IconButton
          icon="target"
          label={`${label}, against one kind only`}
          onClick={() => props.onExcept({ row, column })}
        />
      </div>
      {cell?.against.map(([kind, value]) => (
        <div key={kind} class="exception">
          <span>
            <b>{value}</b> against {kind}
          </span>
          <IconButton
            icon="close"
            label={`Remove ${value} against ${kind}`}
            isOnce
            onClick={() => set(kind, "")}
          />
        </div>
      ))}
    </>
  );
}

function RowTools({ row: { rule, title } }: { row: FamilyRow }) {
  const discard = () => {
    const gone = withDependants([rule], files.value);
    if (gone.length === 1) remove(gone, `“${title}”`);
    else tell({ text: `“${title}” has variants of its own. Open it, and delete it there.` });
  };
  return (
    <>
      <Button
        text="Open"
        class="link"
        aria-label={`Open ${title}`}
        onClick={() => show({ rule })}
      />
      <IconButton icon="remove" label={`Delete ${title}`} isOnce onClick={discard} />
    </>
  );
}

function ExceptionDialog(props: Spot & { onClose: () => void }) {
  const { row, column, onClose } = props;
  const listed = useCreatureNames().map((name) => name.toLowerCase());
  const kinds = [...new Set(listed)];
  const [chosen, setKind] = useState<string | undefined>(undefined);
  const kind = chosen ?? kinds[0] ?? "";
  const [text, setText] = useState(column.choices[0]?.[0] ?? "");
  const submit = (event: Event) => {
    event.preventDefault();
    setInput(props, kind, text);
    onClose();
  };
  return (
    <Dialog title={`${row.title}: against one kind only`} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <MenuField label="Against" value={kind} choices={asChoices(kinds)} onChange={setKind} />
        {column.choices.length > 0 ? (
          <MenuField
            label={`${spoken(column.name)} is`}
            value={text}
            choices={column.choices}
            onChange={setText}
          />
        ) : (
          <TextField
            label={`Added to the ${spoken(column.name).toLowerCase()}`}
            hint="+2"
            size={8}
            value={text}
            onChange={setText}
          />
        )}
        <button type="submit" class="primary">
          Add
        </button>
      </form>
    </Dialog>
  );
}
