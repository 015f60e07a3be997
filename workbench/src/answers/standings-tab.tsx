import { Button, IconButton } from "../controls/button";
import { Check, type Choices, MenuField, TextField } from "../controls/fields";
import { builtInChoices, called } from "../rule/titles";
import { amendComparison, comparison, ranked, startComparison, tick } from "../work/comparison";
import type { WorkFile } from "../work/file";
import { comparisons, ruleChoices } from "../work/lists";
import { remove } from "../work/remove";
import { files } from "../work/shelf";
import { ofView, view } from "../work/view";
import { Bar } from "./settings";
import { Standings, StandingsSettings, ToMap } from "./standings";

/** Any rules that the designer ticks, in order of strength. */
export function StandingsTab() {
  const { title, baseline, rules } = comparison.value;
  return (
    <>
      <Bar>
        <MenuField
          label="Baseline"
          value={baseline}
          choices={rules.map((rule) => [rule, called(rule)])}
          onChange={(chosen) => amendComparison({ baseline: chosen })}
        />
        <StandingsSettings />
      </Bar>
      <Ticks />
      {rules.length < 2 ? (
        <p class="lead answer">Tick two rules or more, or make a variant of yours.</p>
      ) : (
        <Standings
          fields={{ rules: ranked(), title: title.trim() || undefined }}
          name={title.trim() || "standings"}
          action={(row) => <ToMap row={row} baseline={baseline} />}
        />
      )}
    </>
  );
}

export function Ticks() {
  const { rules } = comparison.value;
  const checks = (choices: Choices) =>
    choices.map(([rule, title]) => (
      <Check
        key={rule}
        label={title}
        checked={rules.includes(rule)}
        onCheck={(isTicked) => tick(rule, isTicked)}
      />
    ));
  const books = builtInChoices.value.filter(([rule]) => rules.includes(rule));
  return (
    <section class="ticks" aria-label="The rules compared">
      <div class="checks">{checks(ruleChoices.value)}</div>
      <details>
        <summary>
          Built-in rules{books.length > 0 && `: ${books.map(([, title]) => title).join(", ")}`}
        </summary>
        <div class="checks">{checks(builtInChoices.value)}</div>
      </details>
      <details open={comparisons.value.length > 1}>
        <summary>Name this comparison, or start another</summary>
        <ComparisonPicker />
      </details>
    </section>
  );
}

function ComparisonPicker() {
  const nameOf = (file: WorkFile) =>
    file.comparison?.title.trim() || `Comparison ${comparisons.value.indexOf(file) + 1}`;
  const file = files.value.get(view.value.comparison);
  return (
    <Bar>
      {comparisons.value.length > 1 && (
        <MenuField
          label="Comparison"
          {...ofView("comparison")}
          choices={comparisons.value.map((one) => [one.name, nameOf(one)])}
        />
      )}
      <TextField
        label="Its name"
        size={22}
        value={comparison.value.title}
        onChange={(title) => amendComparison({ title }, "title")}
      />
      <Button text="New comparison" icon="plus" onClick={startComparison} />
      <IconButton
        icon="remove"
        label="Delete this comparison"
        disabled={comparisons.value.length < 2}
        isOnce
        onClick={() => file && remove([file], `“${nameOf(file)}”`)}
      />
    </Bar>
  );
}
