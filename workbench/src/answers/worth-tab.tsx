import { Button } from "../controls/button";
import { MenuField, TextField } from "../controls/fields";
import type { StandingsRow } from "../core/types";
import { applySettings } from "../rule/apply-settings";
import { spoken } from "../rule/blanks";
import { form } from "../rule/current";
import { valuesToTry } from "../rule/values-to-try";
import { stem } from "../work/file";
import { show, view } from "../work/view";
import { Bar } from "./settings";
import { Standings, StandingsSettings } from "./standings";

const EVERY_INPUT = "";

/** Several values of one input, or one step of each, in order of strength. */
export function WorthTab() {
  const { rule, trying } = view.value;
  const controls = form.value?.controls ?? [];
  const controlOf = (name: string) => controls.find((control) => control.name === name);
  const vary = trying.filter(([name]) => controlOf(name)).slice(0, 1);
  const [input = EVERY_INPUT, values = ""] = vary[0] ?? [];
  const choose = (name: string) => {
    const control = controlOf(name);
    show({ trying: control ? [[name, valuesToTry(control)]] : [] });
  };
  if (!form.value) return <div class="answer" />;
  return (
    <>
      <Bar>
        <MenuField
          label="Input"
          value={input}
          choices={[
            [EVERY_INPUT, "One step of each"],
            ...controls.map(({ name }) => [name, spoken(name)] as const),
          ]}
          onChange={choose}
        />
        {input !== EVERY_INPUT && (
          <TextField
            label="Values to try"
            size={12}
            value={values}
            onChange={(typed) => show({ trying: [[input, typed]] })}
          />
        )}
        <StandingsSettings />
      </Bar>
      {controls.length === 0 ? (
        <p class="lead answer">This rule has no inputs to try. Add one to it first.</p>
      ) : (
        <Standings fields={{ rules: [rule], vary }} name={`${stem(rule)}-inputs`} action={Use} />
      )}
    </>
  );
}

function Use({ settings, title }: StandingsRow) {
  if (settings.length === 0) return null;
  return (
    <Button
      text="Use"
      class="link"
      aria-label={`Use ${title}`}
      onClick={() => applySettings(settings)}
    />
  );
}
