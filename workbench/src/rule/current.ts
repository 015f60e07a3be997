// The rule being written: its text, its form, and the edits that the form makes to the text.

import { batch, computed, effect, signal } from "@preact/signals";

import type { Texts } from "../core/calls";
import { call } from "../core/core";
import { problemOf } from "../core/diagnostic";
import type { Catalogue, Diagnostic, Edit, ShownForm } from "../core/types";
import { mentions, withNeeds } from "../work/file";
import { complain } from "../work/notices";
import { files } from "../work/shelf";
import { amend } from "../work/undo";
import { view } from "../work/view";

export const catalogue = signal<Catalogue | undefined>(undefined);

export const rule = computed(() => files.value.get(view.value.rule));

/** The last form that could be read from this rule. */
export const form = signal<ShownForm | undefined>(undefined);

/** Whether the text has since become something that the form cannot read. */
export const isFormLost = signal(false);

/** What has been typed in each blank since the form was read. */
export const drafts = signal<ReadonlyMap<string, string>>(new Map());

/** Why the core would not take what is in a blank. That stays there until it is mended. */
export const refusals = signal<ReadonlyMap<string, Diagnostic>>(new Map());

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
const isReading = signal(false);
let lastWritten: string | undefined;
let isPressing = false;

export const isFormBusy = computed(() => unfinishedEdits.value > 0 || isReading.value);

export function textsFor(names: readonly string[]): Texts {
  const needed = withNeeds(names, files.value).filter((file) => !file.base64);
  return Object.fromEntries(needed.map((file) => [file.name, file.text]));
}

export function typeIn(place: string, draft: string, keystroke: Edit): void {
  batch(() => {
    const session = typing.value?.place === place ? typing.value : { place };
    const name = view.value.rule;
    typing.value = session;
    drafts.value = new Map(drafts.value).set(place, draft);
    queue(async () => {
      const before = (session.before ??= textsFor([name]));
      const refused = new Map(refusals.value);
      refused.delete(place);
      const text = await edited(name, before, keystroke).catch((error: unknown) => {
        refused.set(place, problemOf(error));
        return before[name] ?? "";
      });
      batch(() => {
        keep(name, text, place);
        refusals.value = refused;
      });
    }).catch(complain);
  });
}

export function stopTyping(): void {
  typing.value = undefined;
}

/** The form is not redrawn in the middle of a click, which would then miss its button. */
export function leaveBlank(): void {
  const left = typing.value;
  const stop = () => typing.value === left && stopTyping();
  if (isPressing) addEventListener("mouseup", () => setTimeout(stop), { once: true });
  else stop();
}

/** `typedIn` names the box, if a keystroke outside the form caused this. */
export function edit(wanted: Edit, name = view.value.rule, typedIn?: string): Promise<void> {
  return batch(() => {
    const done = queue(async () =>
      keep(name, await edited(name, textsFor([name]), wanted), typedIn),
    );
    stopTyping();
    return done;
  });
}

function edited(name: string, before: Texts, wanted: Edit): Promise<string> {
  const has_variants = [...files.value.values()].some((file) => mentions(file, name));
  return call({ call: "edit", rule: name, files: before, edit: wanted, has_variants });
}

function keep(name: string, text: string, typedIn?: string): void {
  lastWritten = text;
  amend(name, { text }, typedIn);
}

function queue(change: () => Promise<void>): Promise<void> {
  unfinishedEdits.value++;
  const done = edits.then(change);
  edits = done.catch(() => undefined).then(() => unfinishedEdits.value--);
  return done;
}

const ruleName = computed(() => view.value.rule);
const texts = computed(() => JSON.stringify(textsFor([ruleName.value])));

/** The rule being written, as a call names it. It changes only when a text does. */
export const ruleTexts = computed(() => ({
  rule: ruleName.value,
  files: JSON.parse(texts.value) as Texts,
}));

export function keepForm(): void {
  let shown = "";
  addEventListener("mousedown", (event) => (isPressing = !isMenu(event)), true);
  addEventListener("mouseup", () => (isPressing = false), true);
  // An undo, another tab or another rule ends the typing, whose starting text is then out of date.
  effect(() => {
    if (rule.value?.text === lastWritten && ruleName.value === shown) return;
    stopTyping();
    refusals.value = new Map();
  });
  effect(() => {
    if (ruleName.value !== shown) form.value = undefined;
    shown = ruleName.value;
    if (typing.value || unfinishedEdits.value > 0) return;
    let isWanted = true;
    isReading.value = true;
    const settle = (read: ShownForm | undefined) => {
      if (!isWanted) return;
      batch(() => {
        if (read) form.value = read;
        isFormLost.value = !read;
        isReading.value = false;
        drafts.value = new Map([...drafts.value].filter(([place]) => refusals.value.has(place)));
      });
    };
    call({ call: "form", ...ruleTexts.value }).then(settle, () => settle(undefined));
    return () => {
      isWanted = false;
      isReading.value = false;
    };
  });
}

/** An open menu keeps the button's release to itself. */
function isMenu({ target }: Event): boolean {
  return target instanceof HTMLSelectElement;
}
