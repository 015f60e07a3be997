import { Menu } from "../controls/fields";
import { IconButton } from "../controls/icon";
import type { Blank, Control } from "../core/types";
import { show } from "../work/view";
import { Remove, spoken, textOf, typeInto } from "./blanks";
import { stopTyping, write } from "./current";
import { isWrong } from "./problems";
import { valuesToTry } from "./values-to-try";

export function InputLine({ control }: { control: Control }) {
  const { blank, widget } = control;
  const { section, name } = blank.slot;
  const label = spoken(name);
  return (
    <li class="input-line">
      <div>
        <b>{label}</b> {section === "creature" && <span class="tag">creature’s</span>}
        {blank.about && <small>{blank.about}</small>}
      </div>
      {widget.is === "number" && <Stepper blank={blank} label={label} {...widget} />}
      {widget.is === "switch" && (
        <input
          type="checkbox"
          role="switch"
          aria-label={label}
          checked={blank.text === "true"}
          onChange={(event) => write(blank, String(event.currentTarget.checked))}
        />
      )}
      {widget.is === "choice" && (
        <Menu
          label={label}
          value={blank.text}
          choices={widget.choices.map((choice) => [choice, choice])}
          onChange={(choice) => write(blank, choice)}
        />
      )}
      <IconButton
        icon="bars"
        label={`Try several values of ${label}`}
        onClick={() => show({ tab: "worth", trying: [[name, valuesToTry(control)]] })}
      />
      {blank.removable && <Remove section={section} name={name} />}
    </li>
  );
}

interface StepperProps {
  blank: Blank;
  label: string;
  least: string | null;
  most: string | null;
}

function Stepper({ blank, label, least, most }: StepperProps) {
  const text = textOf(blank);
  const canStep = (by: number) => {
    const next = Number(text) + by;
    const isWithin = Number(least ?? -Infinity) <= next && next <= Number(most ?? Infinity);
    return Number.isSafeInteger(next) && isWithin;
  };
  const step = (by: number) => {
    if (canStep(by)) typeInto(blank, String(Number(textOf(blank)) + by));
  };
  const stepByKey = (event: KeyboardEvent) => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    step(event.key === "ArrowUp" ? 1 : -1);
  };
  return (
    <span class="stepper" onFocusOut={stopTyping}>
      <IconButton
        icon="minus"
        label={`Lower ${label}`}
        disabled={!canStep(-1)}
        onClick={() => step(-1)}
      />
      <input
        type="text"
        size={3}
        aria-label={label}
        aria-invalid={isWrong(blank)}
        autocomplete="off"
        value={text}
        onInput={(event) => typeInto(blank, event.currentTarget.value)}
        onKeyDown={stepByKey}
      />
      <IconButton
        icon="plus"
        label={`Raise ${label}`}
        disabled={!canStep(1)}
        onClick={() => step(1)}
      />
    </span>
  );
}
