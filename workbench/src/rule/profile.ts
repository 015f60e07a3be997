// What can be asked of the rule being written, so that menus offer nothing else.

import { computed, effect, signal } from "@preact/signals";

import { call } from "../core/core";
import type { Profile } from "../core/types";
import { scope } from "../work/scope-on-show";
import { ruleTexts } from "./current";

/** Nothing until it has been read. While the rule has a mistake, the last that could be. */
export const profile = signal<Profile | undefined>(undefined);

const UNKNOWN: Profile = { measures: [], reads_turn: true, has_rows: true, needs_names: false };

export function keepProfile(): void {
  let shown = "";
  effect(() => {
    const asked = ruleTexts.value;
    if (asked.rule !== shown) profile.value = undefined;
    shown = asked.rule;
    let isWanted = true;
    const settle = (read: Profile | undefined) => {
      if (isWanted) profile.value = read ?? profile.value ?? UNKNOWN;
    };
    call({ call: "profile", ...asked }).then(settle, () => settle(undefined));
    return () => {
      isWanted = false;
    };
  });
}

/** The creatures on show, unless they were chosen for another rule and mean nothing to this one. */
export const foes = computed(() => {
  const chosen = scope.value.foes;
  if (profile.value?.needs_names && ["classic", "hd", "turn"].includes(chosen)) return "rows";
  if (chosen === "turn" && profile.value?.reads_turn === false) return "hd";
  return chosen === "rows" && profile.value?.has_rows === false ? "classic" : chosen;
});

/** The measures on offer. Some mean another thing once the fight has a length, and say so. */
export const measures = computed(() => {
  const offers = profile.value?.measures ?? [];
  if (scope.value.fight.trim() === "") return offers;
  return offers.map((offer) => ({ ...offer, title: offer.title_in_fight }));
});

/** A measure that was chosen, or the usual one if this rule has none of that name. */
export function measure(chosen: string, usual: string): string {
  const known = profile.value?.measures ?? [];
  const isMeaningless = chosen === "denied" && scope.value.fight.trim() === "";
  const isUnknown = known.length > 0 && !known.some(({ name }) => name === chosen);
  return isMeaningless || isUnknown ? usual : chosen;
}
