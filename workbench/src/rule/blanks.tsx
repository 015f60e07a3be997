// The things to fill in, of which the form's sentences are made.

import { IconButton } from "../controls/icon";
import type { Blank, Section } from "../core/types";
import { FormulaBox } from "../editor/formula-box";
import { complain } from "../work/notices";
import { drafts, edit, placeOf, stopTyping, typeIn } from "./current";
import { isWrong } from "./problems";

interface Props {
  blank: Blank;
  label: string;
  hint?: string;
}

export function textOf(blank: Blank): string {
  return drafts.value.get(placeOf(blank)) ?? blank.text;
}

export function typeInto(blank: Blank, text: string): void {
  typeIn(placeOf(blank), text, { do: "write", slot: blank.slot, piece: blank.piece, text });
}

/** `destroy_margin` as "Destroy margin". */
export function spoken(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

export function FormulaBlank({ blank, label, hint }: Props) {
  return (
    <span onFocusOut={stopTyping}>
      <FormulaBox
        key={placeOf(blank)}
        label={label}
        hint={hint}
        text={textOf(blank)}
        isWrong={isWrong(blank)}
        onType={(text) => typeInto(blank, text)}
      />
    </span>
  );
}

export function ProseBlank({ blank, label, hint }: Props) {
  return (
    <textarea
      class="prose-blank"
      rows={1}
      aria-label={label}
      aria-invalid={isWrong(blank)}
      placeholder={hint}
      value={textOf(blank)}
      onInput={(event) => typeInto(blank, event.currentTarget.value)}
      onBlur={stopTyping}
    />
  );
}

interface RemoveProps {
  section: Section;
  name: string;
  title?: string;
}

export function Remove({ section, name, title = name }: RemoveProps) {
  const remove = () => void edit({ do: "remove", section, name }).catch(complain);
  return <IconButton icon="close" label={`Remove ${title}`} isOnce onClick={remove} />;
}
