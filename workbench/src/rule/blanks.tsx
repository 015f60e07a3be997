// The things to fill in, of which the form's sentences are made.

import { useEffect, useState } from "preact/hooks";

import { Message } from "../controls/message";
import type { FormBlank, Mend } from "../core/types";
import { FormulaBox } from "../editor/formula-box";
import { drafts, leaveBlank, refusals, typeIn } from "./current";
import { MendButtons, replaced } from "./mends";
import { isWrong } from "./problems";

/** Half a formula is always wrong, so that is said only once the typing pauses. */
const PAUSE_MS = 700;

/** `destroy_margin` as "Destroy margin". */
export function spoken(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

function typeInto(label: string, text: string): void {
  typeIn(label, text, { do: "fill", label, text });
}

export function Blank({ blank }: { blank: FormBlank }) {
  const { label, hint, holds, span } = blank;
  const text = drafts.value.get(label) ?? blank.text;
  const wrong = isWrong(label, span);
  if (holds === "formula") {
    return (
      <span onFocusOut={leaveBlank}>
        <FormulaBox
          label={label}
          hint={hint}
          text={text}
          isWrong={wrong}
          onType={(typed) => typeInto(label, typed)}
        />
      </span>
    );
  }
  const box = {
    "aria-label": label,
    "aria-invalid": wrong,
    placeholder: hint,
    value: text,
    onInput: (event: { currentTarget: { value: string } }) =>
      typeInto(label, event.currentTarget.value),
    onBlur: leaveBlank,
  };
  return holds === "prose" ? (
    <textarea class="prose-blank" rows={1} {...box} />
  ) : (
    <input
      type="text"
      class="word-blank"
      size={Math.max((text || hint).length, 2)}
      autocomplete="off"
      autocapitalize="off"
      {...box}
    />
  );
}

/** Why what is typed in a blank is not yet part of the rule. */
export function Refused({ label }: { label: string }) {
  const problem = refusals.value.get(label);
  const [isDue, setDue] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setDue(problem !== undefined), problem ? PAUSE_MS : 0);
    return () => clearTimeout(timer);
  }, [problem]);
  if (!problem || !isDue) return null;
  const notes = [...problem.notes, "until it is mended, the rule stays as it was"];
  return (
    <div class="refused" role="alert">
      <Message problem={{ ...problem, notes }}>
        <MendButtons mends={problem.mends} onMend={(mend) => mendDraft(label, mend)} />
      </Message>
    </div>
  );
}

function mendDraft(label: string, { edits }: Mend): void {
  typeInto(label, edits.reduce(replaced, drafts.value.get(label) ?? ""));
  leaveBlank();
}
