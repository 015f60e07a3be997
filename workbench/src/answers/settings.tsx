// The controls that several answers share.

import type { ComponentChildren } from "preact";

import { type Choices, MenuField, TextField } from "../controls/fields";
import type { Measure } from "../core/calls";
import { useReply } from "../core/use-reply";
import { catalogue, form, textsFor } from "../rule/current";
import { creatureLists, ruleChoices } from "../work/lists";
import { ofView, show, view } from "../work/view";
import { hasOwnNumbers } from "./questions";

export function Bar({ children }: { children: ComponentChildren }) {
  return <div class="bar">{children}</div>;
}

export function GridSettings({ offersOwnRows = false }: { offersOwnRows?: boolean }) {
  const foes = view.value.foes === "rows" && !offersOwnRows ? "classic" : view.value.foes;
  const hasOwnRows = offersOwnRows && (foes === "rows" || Boolean(form.value?.tables.length));
  const choices: Choices = [
    ["classic", "The classic undead"],
    ["hd", "By Hit Dice"],
    ["turn", "By Turn number"],
    ...(hasOwnRows ? ([["rows", "The rule’s own rows"]] as const) : []),
    ...creatureLists.value,
  ];
  return (
    <>
      <TextField label="Levels" {...ofView("levels")} size={6} hint="1..14" />
      <MenuField
        label="Creatures"
        value={foes}
        choices={choices}
        onChange={(chosen) => show({ foes: chosen })}
      />
      {foes === "hd" && <TextField label="Hit Dice" {...ofView("hd")} size={8} hint="1..12" />}
      {foes === "turn" && (
        <TextField label="Turn numbers" {...ofView("turn")} size={8} hint="3..16" />
      )}
    </>
  );
}

export function FightSettings() {
  return (
    <>
      {!hasOwnNumbers() && <TextField label="Number" {...ofView("count")} size={4} hint="10" />}
      <RoundsSetting />
    </>
  );
}

export function RoundsSetting() {
  return <TextField label="Rounds" {...ofView("fight")} size={4} hint="any" />;
}

export function OtherSetting({ label = "Compared with" }: { label?: string }) {
  return <MenuField label={label} {...ofView("other")} choices={otherRules()} />;
}

/** Every rule but the one being written. */
export function otherRules(): Choices {
  const builtIn = (catalogue.value?.built_in ?? []).map(
    ({ name, title }) => [name, title] as const,
  );
  const own = ruleChoices.value.filter(([name]) => name !== view.value.rule);
  return [...builtIn, ...own];
}

export function useMeasures(): Measure[] {
  const { rule } = view.value;
  return useReply({ call: "measures", rule, files: textsFor([rule]) }).reply ?? [];
}

export function MetricSetting() {
  const measures = useMeasures();
  const choices = measures.map(({ name, title }) => [name, title] as const);
  // This measure means nothing until the fight has a length.
  const choose = (metric: string) =>
    show(metric === "denied" && !view.value.fight ? { metric, fight: "10" } : { metric });
  return (
    <MenuField label="Measure" value={view.value.metric} choices={choices} onChange={choose} />
  );
}
