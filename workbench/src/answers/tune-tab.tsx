// Searches for the inputs that bring the rule closest to a goal.

import { signal } from "@preact/signals";

import { Button, IconButton } from "../controls/button";
import { MenuField, TextField } from "../controls/fields";
import type { Pairs, Question } from "../core/calls";
import { applySettings } from "../rule/apply-settings";
import { spoken } from "../rule/blanks";
import { form } from "../rule/current";
import { goal, ofGoal } from "../rule/kept";
import { measures } from "../rule/profile";
import { valuesToTry } from "../rule/values-to-try";
import { tell } from "../work/notices";
import { view } from "../work/view";
import { Answer, Caveats } from "./answer";
import { Blocks } from "./blocks";
import { GoalSettings, withGoal } from "./goal";
import { fightGrid, question, useAnswer } from "./questions";
import { Bar, FightSettings, GridSettings } from "./settings";
import { TypedGoal, typedGrid } from "./typed-goal";

/** Each rule's last search. A search may be long, so it waits to be asked for. */
const searches = signal<ReadonlyMap<string, Question<"fit">>>(new Map());

export function TuneTab() {
  const { rule } = view.value;
  const vary = varied();
  const options = { metric: [goal.value.metric], grid: fightGrid() };
  const isTyped = goal.value.kind === "typed";
  const today = useAnswer(isTyped ? question("table", { rules: [rule], ...options }) : undefined);
  const typed = isTyped && today.reply ? typedGrid(today.reply) : [];
  const wanted = withGoal({ rule, vary, ...options }, typed);
  const search = searches.value.get(rule);
  const asked = useAnswer(search);
  const isCurrent = JSON.stringify(search) === JSON.stringify(wanted);
  const find = () => {
    const isBlank = typed.slice(1).every((row) => row.slice(1).join("").trim() === "");
    if (isTyped && isBlank) tell({ text: "Type at least one chance into the grid first." });
    else if (isCurrent) asked.again();
    else searches.value = new Map(searches.value).set(rule, wanted);
  };
  const chances = measures.value.filter((measure) => measure.is_chance);
  return (
    <>
      <p class="lead">
        Say what you want of the rule, and what may change. Every combination is tried.
      </p>
      <Bar>
        <MenuField
          label="Measure"
          {...ofGoal("metric")}
          choices={chances.map(({ name, title }) => [name, title])}
        />
        <GridSettings />
        <FightSettings />
      </Bar>
      <GoalSettings />
      {isTyped && (
        <Answer asked={today}>
          {(shown) => (
            <div inert={!today.isFresh}>
              <TypedGoal shown={shown} />
            </div>
          )}
        </Answer>
      )}
      <Tries vary={vary} />
      <div class="actions">
        <Button text="Find the closest" class="primary" onClick={find} />
        {search && !isCurrent && (
          <b class="badge">Out of date: things have changed since this search</b>
        )}
      </div>
      <Answer asked={asked}>
        {(shown) => (
          <>
            <Best best={shown.best} />
            <Blocks blocks={shown.blocks} />
            <Caveats shown={shown} />
          </>
        )}
      </Answer>
    </>
  );
}

/** What may be varied, each with values worth trying. */
function suggestions(): Pairs {
  const { controls = [], roll } = form.value ?? {};
  const inputs = controls.map((control): Pairs[number] => [control.name, valuesToTry(control)]);
  return roll ? [...inputs, ["roll", "1d6,1d8,1d10,1d12,2d6,1d20"]] : inputs;
}

function varied(): Pairs {
  const known = suggestions();
  const chosen = goal.value.vary.filter(([name]) => known.some(([other]) => other === name));
  return chosen.length > 0 ? chosen : known.slice(0, 1);
}

function Tries({ vary }: { vary: Pairs }) {
  const keep = ofGoal("vary").onChange;
  const unused = suggestions().filter(([name]) => !vary.some(([other]) => other === name));
  if (form.value && vary.length === 0) {
    return <p class="hint">This rule has nothing to vary. Add an input to it first.</p>;
  }
  return (
    <div class="tries">
      {vary.map(([name, values], at) => (
        <Bar key={at}>
          <MenuField
            label="Vary"
            value={name}
            choices={[name, ...unused.map(([other]) => other)].map((one) => [one, spoken(one)])}
            onChange={(chosen) =>
              keep(vary.with(at, unused.find(([one]) => one === chosen) ?? [name, values]))
            }
          />
          <TextField
            label="Try"
            size={24}
            value={values}
            onChange={(typed) => keep(vary.with(at, [name, typed]))}
          />
          {vary.length > 1 && (
            <IconButton
              icon="close"
              label={`Do not vary ${name}`}
              isOnce
              onClick={() => keep(vary.toSpliced(at, 1))}
            />
          )}
        </Bar>
      ))}
      {unused.length > 0 && (
        <Button
          text="Vary something else too"
          icon="plus"
          class="quiet add"
          onClick={() => keep([...vary, ...unused.slice(0, 1)])}
        />
      )}
    </div>
  );
}

function Best({ best }: { best: Pairs[] }) {
  return (
    <ol class="best" aria-label="The closest, in order">
      {best.map((settings, at) => (
        <li key={at}>
          <button
            type="button"
            class={at === 0 ? "primary" : ""}
            onClick={() => applySettings(settings)}
          >
            Use{" "}
            {settings.map(([name, value]) => `${name.replaceAll("_", " ")} ${value}`).join(", ")}
          </button>
        </li>
      ))}
    </ol>
  );
}
