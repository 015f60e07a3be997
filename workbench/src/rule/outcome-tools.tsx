// Renaming an outcome, and changing the order in which outcomes are tried.

import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { IconButton } from "../controls/icon";
import type { Form, OutcomeForm } from "../core/types";
import { mentions } from "../work/file";
import { complain } from "../work/notices";
import { files } from "../work/shelf";
import { show, view } from "../work/view";
import { spoken } from "./blanks";
import { edit } from "./current";
import { NameDialog } from "./name-dialog";

/** A card with a new name or place is drawn anew, so the keyboard's focus is put back by hand. */
let focusDue: { label: string; after: OutcomeForm } | undefined;

function useFocusAfterEdit(outcome: OutcomeForm) {
  const holder = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    if (!focusDue || focusDue.after === outcome) return;
    const selector = `[aria-label="${CSS.escape(focusDue.label)}"]`;
    const button = holder.current?.querySelector<HTMLElement>(selector);
    if (!button) return;
    focusDue = undefined;
    // The card is not in its new place until the whole list has been drawn.
    setTimeout(() => button.focus());
  }, [outcome]);
  return holder;
}

export function OutcomeName({ outcome }: { outcome: OutcomeForm }) {
  const [isOpen, setOpen] = useState(false);
  const label = `Rename ${outcome.title}`;
  return (
    <span ref={useFocusAfterEdit(outcome)}>
      <button
        type="button"
        class="quiet name"
        aria-label={label}
        title={label}
        onClick={() => setOpen(true)}
      >
        {spoken(outcome.title)}
      </button>
      {isOpen && (
        <NameDialog
          title={`Rename “${outcome.title}”`}
          action="Rename"
          name={outcome.title}
          onName={(to) => rename(outcome, to)}
          onClose={() => setOpen(false)}
        />
      )}
    </span>
  );
}

async function rename(outcome: OutcomeForm, to: string): Promise<void> {
  const { section, name } = outcome;
  const hasVariants = [...files.value.values()].some((file) => mentions(file, view.value.rule));
  await edit({ do: "rename_outcome", section, name, to, has_variants: hasVariants });
  if (to !== outcome.title) focusDue = { label: `Rename ${to}`, after: outcome };
  if (view.value.metric === `outcome:${name}`) show({ metric: "success" });
}

/** An outcome with no condition takes all that is left, so nothing is moved below it. */
export function Movers({ outcome, form }: { outcome: OutcomeForm; form: Form }) {
  const { section, name, title } = outcome;
  const rivals = form.outcomes.filter((other) => other.section === section);
  const at = rivals.indexOf(outcome);
  const canRise = (place: number) => place > 0 && Boolean(rivals[place]?.when.text);
  const mover = (icon: "up" | "down", by: 1 | -1, isAllowed: boolean) => {
    const label = `Move ${title} ${icon}`;
    const move = () => {
      focusDue = { label, after: outcome };
      edit({ do: "move_outcome", section, name, by }).catch(complain);
    };
    return <IconButton icon={icon} label={label} disabled={!isAllowed} onClick={move} />;
  };
  return (
    <span class="movers" ref={useFocusAfterEdit(outcome)}>
      {mover("up", -1, canRise(at))}
      {mover("down", 1, canRise(at + 1))}
    </span>
  );
}
