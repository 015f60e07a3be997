// The controls that several answers share.

import type { ComponentChildren } from "preact";

import { type Choices, MenuField, TextField } from "../controls/fields";
import { foes, measure, measures, profile } from "../rule/profile";
import { allRules } from "../rule/titles";
import { creatureLists } from "../work/lists";
import { ofScope, scope, setScope } from "../work/scope-on-show";
import { ofView, show, view } from "../work/view";
import { hasOwnNumbers } from "./questions";

export function Bar({ children }: { children: ComponentChildren }) {
  return <div class="bar">{children}</div>;
}

export function GridSettings() {
  const anyCreature: Choices = [
    ["classic", "The classic undead"],
    ["hd", "By Hit Dice"],
    ...(profile.value?.reads_turn ? ([["turn", "By Turn number"]] as const) : []),
  ];
  const choices: Choices = [
    ...(profile.value?.needs_names ? [] : anyCreature),
    ...(profile.value?.has_rows ? ([["rows", "The rule’s own rows"]] as const) : []),
    ...creatureLists.value,
  ];
  return (
    <>
      <TextField label="Levels" {...ofScope("levels")} size={5} hint="1..14" />
      <MenuField label="Creatures" {...ofScope("foes")} value={foes.value} choices={choices} />
      {foes.value === "hd" && (
        <TextField label="Hit Dice" {...ofScope("hd")} size={6} hint="1..12" />
      )}
      {foes.value === "turn" && (
        <TextField label="Turn numbers" {...ofScope("turn")} size={6} hint="3..16" />
      )}
    </>
  );
}

export function FightSettings() {
  return (
    <>
      {!hasOwnNumbers() && <TextField label="Number" {...ofScope("count")} size={3} hint="10" />}
      <FightLength />
    </>
  );
}

export function FightLength() {
  return <TextField label="Fight lasts" {...ofScope("fight")} size={7} hint="any rounds" />;
}

/** Every rule but one. */
export function otherRules(than = view.value.rule): Choices {
  return allRules.value.filter(([name]) => name !== than);
}

export function OtherSetting({ label = "Compared with" }: { label?: string }) {
  return <MenuField label={label} {...ofView("other")} choices={otherRules()} />;
}

/** The measure that tables and charts show. */
export const metric = () => measure(view.value.metric, "success");

/** The measure that standings go by. A fight is judged by the rounds that it denies. */
export function rankedBy(): string {
  const usual = scope.value.fight.trim() ? "denied" : "removed";
  return measure(scope.value.rankedBy || usual, usual);
}

export function MeasureSetting({ of }: { of: "metric" | "rankedBy" }) {
  const choose = (chosen: string) => {
    // This measure means nothing until the fight has a length.
    const fight = scope.value.fight || (chosen === "denied" ? "10" : "");
    if (of === "metric") show({ metric: chosen, fight });
    else setScope({ rankedBy: chosen, fight });
  };
  return (
    <MenuField
      label={of === "metric" ? "Measure" : "Ranked by"}
      value={of === "metric" ? metric() : rankedBy()}
      choices={measures.value.map(({ name, title }) => [name, title])}
      onChange={choose}
    />
  );
}
