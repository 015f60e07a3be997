// Making a variant of the rule, and seeing what a variant changes.

import { batch } from "@preact/signals";

import { Button, IconButton } from "../controls/button";
import { call } from "../core/core";
import { useReply } from "../core/use-reply";
import { addBeside } from "../work/comparison";
import { newVariant, parentOf } from "../work/family";
import { freeName } from "../work/file";
import { titleOf } from "../work/lists";
import { complain } from "../work/notices";
import { files, isTaken } from "../work/shelf";
import { show, view } from "../work/view";
import { spoken } from "./blanks";
import { rule, ruleTexts } from "./current";
import { editVariant } from "./edit-variant";
import { called } from "./titles";

export function VariantTools() {
  return (
    <div class="variant-tools">
      <Button
        text="Make a variant"
        icon="branch"
        class="quiet add"
        onClick={(event) => event.detail > 1 || makeVariant()}
      />
      <IconButton
        icon="copy"
        label="Duplicate this rule"
        isOnce
        onClick={() => void duplicate().catch(complain)}
      />
    </div>
  );
}

function makeVariant(): void {
  const variant = newVariant(view.value.rule);
  batch(() => {
    addBeside(variant, view.value.rule);
    show({ rule: variant.name, pane: "form" });
  });
}

async function duplicate(): Promise<void> {
  const original = rule.value;
  if (!original) return;
  const retitle = { do: "retitle", title: `${titleOf(original)}, copy` } as const;
  // A text that cannot be read is copied as it stands.
  const text = await call({ call: "edit_variant", text: original.text, edit: retitle }).catch(
    () => original.text,
  );
  const copy = { ...original, name: freeName(original.name, isTaken), text };
  batch(() => {
    addBeside(copy, original.name);
    show({ rule: copy.name });
  });
}

/** What the rule changes of its parent, each with the means to put it back. */
export function Changes() {
  const name = view.value.rule;
  const parent = rule.value && parentOf(rule.value);
  const asked = useReply(parent ? { call: "changes", ...ruleTexts.value } : undefined);
  if (!parent || !asked.reply) return null;
  return (
    <section class="part changes" aria-label="What this variant changes">
      <p>
        A variant of{" "}
        {files.value.has(parent) ? (
          <Button text={called(parent)} class="link" onClick={() => show({ rule: parent })} />
        ) : (
          called(parent)
        )}
        {asked.reply.length === 0 ? ". It changes nothing yet." : ", which changes:"}
      </p>
      <ul>
        {asked.reply.map(({ path, what, now, was }) => (
          <li key={path.join()}>
            <span>
              <b>{spoken(what)}</b>
              {now && `: ${now}`} {was && <small>in place of {was}</small>}
              {path[0] === "tables" && <small>It no longer follows its parent’s.</small>}
            </span>
            <IconButton
              icon="undo"
              label={`Put back ${spoken(what)}`}
              isOnce
              onClick={() => void editVariant(name, { do: "put_back", path }).catch(complain)}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}
