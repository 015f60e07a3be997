// The rule being written: its text, its form, and the edits that the form makes to the text.

import { batch, computed, effect, signal } from "@preact/signals";

import type { Texts } from "../core/calls";
import { call } from "../core/core";
import type { Blank, Catalogue, Edit, Form } from "../core/types";
import { withNeeds } from "../work/file";
import { complain } from "../work/notices";
import { files } from "../work/shelf";
import { amend } from "../work/undo";
import { view } from "../work/view";

export const catalogue = signal<Catalogue | undefined>(undefined);

export const rule = computed(() => files.value.get(view.value.rule));

/** The last form that could be read from this rule. */
export const form = signal<Form | undefined>(undefined);

/** Whether the text has since become something that the form cannot read. */
export const isFormLost = signal(false);

/** What has been typed in each blank since the form was read. */
export const drafts = signal<ReadonlyMap<string, string>>(new Map());

/**
 * The blank being typed in. Half a formula may not have the shape that its sentence needs, so the
 * form holds still meanwhile, and each keystroke is applied to the text as it was at the start.
 */
export const typing = signal<Typing | undefined>(undefined);

interface Typing {
  place: string;
  before?: Texts;
}

let edits: Promise<unknown> = Promise.resolve();
const unfinishedEdits = signal(0);
let lastWritten: string | undefined;

export function textsFor(names: readonly string[]): Texts {
  const needed = withNeeds(names, files.value).filter((file) => !file.base64);
  return Object.fromEntries(needed.map((file) => [file.name, file.text]));
}

export function placeOf({ slot, piece }: Blank): string {
  return [slot.section, slot.name, slot.key, piece].join(" ");
}

export function typeIn(place: string, draft: string, keystroke: Edit): void {
  batch(() => {
    const session = typing.value?.place === place ? typing.value : { place };
    typing.value = session;
    drafts.value = new Map(drafts.value).set(place, draft);
    apply(view.value.rule, keystroke, session).catch(complain);
  });
}

export function stopTyping(): void {
  typing.value = undefined;
}

/** `typedIn` names the box, if a keystroke outside the form caused this. */
export function edit(wanted: Edit, name = view.value.rule, typedIn?: string): Promise<void> {
  return batch(() => {
    const done = apply(name, wanted, typedIn ? { place: typedIn } : undefined);
    stopTyping();
    return done;
  });
}

export function write(blank: Blank, text: string): void {
  edit({ do: "write", slot: blank.slot, piece: blank.piece, text }).catch(complain);
}

function apply(name: string, wanted: Edit, session?: Typing): Promise<void> {
  unfinishedEdits.value++;
  const done = edits.then(async () => {
    const before = session ? (session.before ??= textsFor([name])) : textsFor([name]);
    const text = await call({ call: "edit", rule: name, files: before, edit: wanted });
    lastWritten = text;
    amend(name, { text }, session?.place);
  });
  edits = done.catch(() => undefined).then(() => unfinishedEdits.value--);
  return done;
}

export function keepForm(): void {
  const name = computed(() => view.value.rule);
  const texts = computed(() => JSON.stringify(textsFor([name.value])));
  let shown = "";
  // An undo, another tab or another rule ends the typing, whose starting text is then out of date.
  effect(() => {
    if (rule.value?.text !== lastWritten || name.value !== shown) stopTyping();
  });
  effect(() => {
    if (name.value !== shown) form.value = undefined;
    shown = name.value;
    if (typing.value || unfinishedEdits.value > 0) return;
    let isWanted = true;
    const settle = (read: Form | undefined) => {
      if (!isWanted) return;
      batch(() => {
        if (read) form.value = read;
        isFormLost.value = !read;
        drafts.value = new Map();
      });
    };
    const request = { call: "form", rule: shown, files: JSON.parse(texts.value) as Texts } as const;
    call(request).then(settle, () => settle(undefined));
    return () => {
      isWanted = false;
    };
  });
}
