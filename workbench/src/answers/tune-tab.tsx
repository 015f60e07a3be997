// Searches for the inputs that bring the rule closest to a goal.

import { useState } from "preact/hooks";

import { Field, Menu } from "../controls/fields";
import { Icon, IconButton } from "../controls/icon";
import type { Pairs, Question } from "../core/calls";
import { spoken } from "../rule/blanks";
import { edit, form } from "../rule/current";
import { complain, tell } from "../work/notices";
import { undo } from "../work/undo";
import { readRows, show, view } from "../work/view";
import { Answer, Caveats } from "./answer";
import { Blocks } from "./blocks";
import { Goal, isGoalBlank, withGoal } from "./goal";
import { fight, grid, useAnswer } from "./questions";
import { Bar, FightSettings, GridSettings, MetricSetting } from "./settings";

export function TuneTab() {
  const { rule, metric } = view.value;
  const vary = varied();
  const options = { rule, vary, metric: [metric], ...grid(), ...fight() };
  const wanted = withGoal(options);
  // A search may be long, so it waits to be asked for.
  const [search, setSearch] = useState<Question | undefined>(undefined);
  const asked = useAnswer(search);
  const isCurrent = JSON.stringify(search) === JSON.stringify(wanted);
  const find = () => {
    if (isGoalBlank()) tell({ text: "Type at least one chance into the grid first." });
    else if (isCurrent) asked.again();
    else setSearch(wanted);
  };
  return (
    <>
      <p class="lead">
        Say what you want of the rule, and what may change. Every combination is tried.
      </p>
      <Bar>
        <MetricSetting only={(measure) => measure.is_chance} />
        <GridSettings />
        <FightSettings />
      </Bar>
      <Goal />
      <Tries vary={vary} />
      <div class="actions">
        <button type="button" class="primary" onClick={find}>
          Find the closest
        </button>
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
  const inputs = controls.map(({ blank, widget }): Pairs[number] => {
    const name = blank.slot.name;
    if (widget.is === "switch") return [name, "false,true"];
    if (widget.is === "choice") return [name, widget.choices.join(",")];
    const now = Math.trunc(Number(blank.text)) || 0;
    const least = Math.max(now - 3, Number(widget.least ?? -Infinity));
    return [name, `${least}..${Math.min(now + 3, Number(widget.most ?? Infinity))}`];
  });
  return roll ? [...inputs, ["roll", "1d6,1d8,1d10,1d12,2d6,1d20"]] : inputs;
}

function varied(): Pairs {
  const known = suggestions();
  const chosen = readRows(view.value.vary)
    .map(([name = "", values = ""]): Pairs[number] => [name, values])
    .filter(([name]) => known.some(([other]) => other === name));
  return chosen.length > 0 ? chosen : known.slice(0, 1);
}

function Tries({ vary }: { vary: Pairs }) {
  const keep = (next: Pairs) => show({ vary: JSON.stringify(next) });
  const unused = suggestions().filter(([name]) => !vary.some(([other]) => other === name));
  if (form.value && vary.length === 0) {
    return <p class="hint">This rule has nothing to vary. Add an input to it first.</p>;
  }
  return (
    <div class="tries">
      {vary.map(([name, values], at) => (
        <Bar key={at}>
          <Field label="Vary">
            <Menu
              label="Vary"
              value={name}
              choices={[name, ...unused.map(([other]) => other)].map((one) => [one, spoken(one)])}
              onChoose={(chosen) =>
                keep(vary.with(at, unused.find(([one]) => one === chosen) ?? [name, values]))
              }
            />
          </Field>
          <Field label="Try">
            <input
              type="text"
              size={24}
              spellcheck={false}
              value={values}
              onInput={(event) => keep(vary.with(at, [name, event.currentTarget.value]))}
            />
          </Field>
          {vary.length > 1 && (
            <IconButton
              icon="close"
              label={`Do not vary ${name}`}
              onClick={() => keep(vary.toSpliced(at, 1))}
            />
          )}
        </Bar>
      ))}
      {unused.length > 0 && (
        <button
          type="button"
          class="quiet add"
          onClick={() => keep([...vary, ...unused.slice(0, 1)])}
        >
          <Icon name="plus" /> Vary something else too
        </button>
      )}
    </div>
  );
}

function Best({ best }: { best: Pairs[] }) {
  const apply = (settings: Pairs) => {
    const applied = () =>
      tell({ text: "Applied to your rule.", action: { label: "Undo", run: undo } });
    edit({ do: "set", settings }).then(applied, complain);
  };
  return (
    <ol class="best" aria-label="The closest, in order">
      {best.map((settings, at) => (
        <li key={at}>
          <button type="button" class={at === 0 ? "primary" : ""} onClick={() => apply(settings)}>
            Use{" "}
            {settings.map(([name, value]) => `${name.replaceAll("_", " ")} ${value}`).join(", ")}
          </button>
        </li>
      ))}
    </ol>
  );
}
