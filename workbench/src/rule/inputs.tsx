import { useState } from "preact/hooks";

import { Button, IconButton } from "../controls/button";
import { Menu } from "../controls/fields";
import type { FormCard, FormLine, InputControl } from "../core/types";
import { complain } from "../work/notices";
import { show } from "../work/view";
import { AddInput } from "./add";
import { Refused, spoken } from "./blanks";
import { drafts, edit, leaveBlank, typeIn } from "./current";
import { Lines } from "./lines";
import { isWrong } from "./problems";
import { valuesToTry } from "./values-to-try";

export function Inputs({ controls, cards }: { controls: InputControl[]; cards: FormCard[] }) {
  return (
    <>
      <ul class="inputs">
        {controls.map((control) => (
          <InputLine
            key={control.name}
            control={control}
            details={cards.find(({ input }) => input === control.name)?.lines ?? []}
          />
        ))}
      </ul>
      <div class="actions">
        <AddInput />
        {controls.length > 0 && (
          <Button
            text="What is each input worth?"
            icon="bars"
            class="quiet add"
            onClick={() => show({ tab: "worth", trying: [] })}
          />
        )}
      </div>
    </>
  );
}

function InputLine({ control, details }: { control: InputControl; details: FormLine[] }) {
  const { name, text, about, widget } = control;
  const label = spoken(name);
  const [isOpen, setOpen] = useState(false);
  const set = (value: string) =>
    void edit({ do: "set", settings: [[name, value]] }).catch(complain);
  return (
    <li>
      <div class="input-line">
        <div>
          <Button
            text={label}
            class="quiet name"
            aria-label={`More about ${label}`}
            aria-expanded={isOpen}
            onClick={() => setOpen(!isOpen)}
          />{" "}
          {control.is_creatures && <span class="tag">creature’s</span>}
          {about && !isOpen && <small>{about}</small>}
        </div>
        {widget.is === "number" && <Stepper control={control} {...widget} />}
        {widget.is === "switch" && (
          <input
            type="checkbox"
            role="switch"
            aria-label={label}
            checked={text === "true"}
            onChange={(event) => set(String(event.currentTarget.checked))}
          />
        )}
        {widget.is === "choice" && (
          <Menu
            label={label}
            value={text}
            choices={widget.choices.map((choice) => [choice, choice])}
            onChange={set}
          />
        )}
        <IconButton
          icon="bars"
          label={`Try several values of ${label}`}
          onClick={() => show({ tab: "worth", trying: [[name, valuesToTry(control)]] })}
        />
      </div>
      <Refused label={placeOf(control)} />
      {isOpen && (
        <div class="input-details">
          <Lines lines={details} />
        </div>
      )}
    </li>
  );
}

const placeOf = ({ name }: InputControl) => `input ${name}`;

interface StepperProps {
  control: InputControl;
  least: string | null;
  most: string | null;
}

function Stepper({ control, least, most }: StepperProps) {
  const [place, label] = [placeOf(control), spoken(control.name)];
  const present = () => drafts.value.get(place) ?? control.text;
  const type = (text: string) =>
    typeIn(place, text, { do: "set", settings: [[control.name, text]] });
  const canStep = (by: number) => {
    const next = Number(present()) + by;
    const isWithin = Number(least ?? -Infinity) <= next && next <= Number(most ?? Infinity);
    return Number.isSafeInteger(next) && isWithin;
  };
  const step = (by: number) => {
    if (canStep(by)) type(String(Number(present()) + by));
  };
  const stepByKey = (event: KeyboardEvent) => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    step(event.key === "ArrowUp" ? 1 : -1);
  };
  return (
    <span class="stepper" onFocusOut={leaveBlank}>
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
        aria-invalid={isWrong(place, control.span)}
        autocomplete="off"
        value={present()}
        onInput={(event) => type(event.currentTarget.value)}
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
