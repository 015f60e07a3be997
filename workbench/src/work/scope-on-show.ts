import { computed, effect } from "@preact/signals";
import * as v from "valibot";

import { type Scope, scopeSchema } from "./scope";
import { files, shelve } from "./shelf";
import { amend } from "./undo";
import { show, view } from "./view";

const comparisonOnShow = computed(() =>
  ["standings", "booklet"].includes(view.value.tab)
    ? files.value.get(view.value.comparison)
    : undefined,
);

export const scope = computed((): Scope => {
  const kept = comparisonOnShow.value?.scope;
  if (!kept) return v.parse(scopeSchema, view.value);
  const hasCreatures = !kept.foes.includes(".") || files.value.has(kept.foes);
  return hasCreatures ? kept : { ...kept, foes: "classic" };
});

export function setScope(change: Partial<Scope>): void {
  const comparison = comparisonOnShow.value;
  if (comparison) amend(comparison.name, { scope: { ...scope.value, ...change } }, "scope");
  else show(change);
}

/** Ties a control to one setting of the scope. */
export function ofScope(key: keyof Scope) {
  return { value: scope.value[key], onChange: (value: string) => setScope({ [key]: value }) };
}

/** A comparison starts with the scope of the view in which its standings are first seen. */
export function keepScopes(): void {
  effect(() => {
    const file = comparisonOnShow.value;
    if (file && !file.scope) shelve(file.name, { ...file, scope: scope.value });
  });
}
