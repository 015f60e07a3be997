// An outcome's sentences, with the means to rename, move and remove it.

import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { Button, IconButton } from "../controls/button";
import type { FormLine, OutcomeHead } from "../core/types";
import { complain } from "../work/notices";
import { show, view } from "../work/view";
import { spoken } from "./blanks";
import { edit } from "./current";
import { Lines } from "./lines";
import { NameDialog } from "./name-dialog";

/** A card with a new name or place is drawn anew, so the keyboard's focus is put back by hand. */
let focusDue: { label: string; after: OutcomeHead } | undefined;

function useFocusAfterEdit(outcome: OutcomeHead) {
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

export function OutcomeCard({ outcome, lines }: { outcome: OutcomeHead; lines: FormLine[] }) {
  const { section, name, title } = outcome;
  const remove = () => void edit({ do: "remove_outcome", section, name }).catch(complain);
  return (
    <div class="outcome" role="group" aria-label={spoken(title)}>
      <div class="outcome-head">
        <OutcomeName outcome={outcome} />
        <Movers outcome={outcome} />
        {outcome.is_removable && (
          <IconButton icon="close" label={`Remove ${title}`} isOnce onClick={remove} />
        )}
      </div>
      <Lines lines={lines} />
    </div>
  );
}

function OutcomeName({ outcome }: { outcome: OutcomeHead }) {
  const [isOpen, setOpen] = useState(false);
  const label = `Rename ${outcome.title}`;
  return (
    <span ref={useFocusAfterEdit(outcome)}>
      <Button
        text={spoken(outcome.title)}
        class="quiet name"
        aria-label={label}
        title={label}
        onClick={() => setOpen(true)}
      />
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

async function rename(outcome: OutcomeHead, to: string): Promise<void> {
  const { section, name } = outcome;
  await edit({ do: "rename_outcome", section, name, to });
  if (to !== outcome.title) focusDue = { label: `Rename ${to}`, after: outcome };
  if (view.value.metric === `outcome:${name}`) show({ metric: "success" });
}

function Movers({ outcome }: { outcome: OutcomeHead }) {
  const { section, name, title } = outcome;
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
      {mover("up", -1, outcome.can_rise)}
      {mover("down", 1, outcome.can_sink)}
    </span>
  );
}
