// Comparisons: some rules that the designer has ticked, and the one that they are measured against.

import { batch, computed, effect } from "@preact/signals";

import { familyOf, headOfFamily } from "./family";
import { type Comparison, freeName, isRule, type WorkFile } from "./file";
import { comparisons, rules } from "./lists";
import { type SheetControls, USUAL_BOOKLET } from "./sheet";
import { files, isTaken, shelve } from "./shelf";
import { add, amend, changeAll } from "./undo";
import { show, view } from "./view";

/** The one on show. A rule that has been deleted is left out, and is back in it after an undo. */
export const comparison = computed((): Comparison => {
  const kept = files.value.get(view.value.comparison)?.comparison ?? first();
  const ticked = kept.rules.filter((name) => !isRule(name) || files.value.has(name));
  const baseline = ticked.includes(kept.baseline) ? kept.baseline : (ticked[0] ?? "");
  return { title: kept.title, baseline, rules: ticked };
});

/** Its rules, the baseline first. */
export function ranked(): string[] {
  const { baseline, rules: ticked } = comparison.value;
  return ticked.toSorted((one, other) => Number(other === baseline) - Number(one === baseline));
}

export function amendComparison(parts: Partial<Comparison>, typedIn = ""): void {
  const file = files.value.get(view.value.comparison);
  if (file?.comparison) amend(file.name, { comparison: { ...file.comparison, ...parts } }, typedIn);
}

export const ofBooklet: SheetControls = (key) => {
  const name = view.value.comparison;
  const sheet = files.value.get(name)?.sheet ?? USUAL_BOOKLET;
  return {
    value: sheet[key],
    onChange: (value) => amend(name, { sheet: { ...sheet, [key]: value } }, `booklet ${key}`),
  };
};

export function tick(rule: string, isTicked: boolean): void {
  const ticked = files.value.get(view.value.comparison)?.comparison?.rules ?? [];
  const others = ticked.filter((name) => name !== rule);
  amendComparison({ rules: isTicked ? [...others, rule] : others });
}

/** Adds a rule, and in the same step ticks it beside the one that it was made from. */
export function addBeside(rule: WorkFile, origin: string): void {
  const file = files.value.get(view.value.comparison);
  if (!file?.comparison) {
    add(rule);
    return;
  }
  const ticked = [...new Set([...file.comparison.rules, origin, rule.name])];
  changeAll([
    [rule.name, rule],
    [file.name, { ...file, comparison: { ...file.comparison, rules: ticked } }],
  ]);
}

export function startComparison(): void {
  const { rule, other } = view.value;
  const file = fileOf({ title: "", baseline: other, rules: [...new Set([other, rule])] });
  batch(() => {
    add(file);
    show({ comparison: file.name });
  });
}

/** Standings or a booklet always have a comparison behind them, so that they can be kept and sent. */
export function keepComparison(): void {
  effect(() => {
    if (files.value.get(view.value.comparison)?.comparison) return;
    const isOnShow = ["standings", "booklet"].includes(view.value.tab);
    const file = comparisons.value[0] ?? (isOnShow && fileOf(first()));
    if (!file) return;
    if (!files.value.has(file.name)) shelve(file.name, file);
    show({ comparison: file.name });
  });
}

/** The family of the rule on show, if it has one. Otherwise, the designer's rules and the book. */
function first(): Comparison {
  const { rule, other } = view.value;
  const family = familyOf(rule);
  const hasFamily = family.some(({ name }) => name !== rule);
  const baseline = hasFamily ? headOfFamily(rule) : other;
  const own = (hasFamily ? family : rules.value).map(({ name }) => name);
  return { title: "", baseline, rules: [...new Set([baseline, ...own])] };
}

function fileOf(content: Comparison): WorkFile {
  return { name: freeName("my.comparison", isTaken), text: "", comparison: content };
}
