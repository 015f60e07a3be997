import type { ComponentChildren } from "preact";

import { show, type View, view } from "../work/view";

/** Values, each with what it is called. */
export type Choices<Value extends string = string> = readonly (readonly [Value, string])[];

interface MenuProps<Value extends string> {
  value: Value;
  choices: Choices<Value>;
  /** For a menu that is not inside a label. */
  label?: string;
  onChoose: (value: Value) => void;
}

export function Menu<Value extends string>({ value, choices, label, onChoose }: MenuProps<Value>) {
  const isKnown = choices.some(([known]) => known === value);
  return (
    <select
      aria-label={label}
      value={value}
      onChange={(event) => onChoose(event.currentTarget.value as Value)}
    >
      {!isKnown && <option value={value}>{value}</option>}
      {choices.map(([choice, name]) => (
        <option key={choice} value={choice}>
          {name}
        </option>
      ))}
    </select>
  );
}

export function Field({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

interface SettingProps {
  label: string;
  of: keyof View;
}

/** A menu for one setting of the view. */
export function MenuSetting({ label, of, choices }: SettingProps & { choices: Choices }) {
  const choose = (value: string) => show({ [of]: value });
  return (
    <Field label={label}>
      <Menu label={label} value={view.value[of]} choices={choices} onChoose={choose} />
    </Field>
  );
}

/** A box for one setting of the view. */
export function TextSetting(props: SettingProps & { size: number; hint?: string }) {
  return (
    <Field label={props.label}>
      <input
        type="text"
        size={props.size}
        placeholder={props.hint}
        spellcheck={false}
        autocapitalize="off"
        autocomplete="off"
        value={view.value[props.of]}
        onInput={(event) => show({ [props.of]: event.currentTarget.value })}
      />
    </Field>
  );
}

interface CheckProps {
  label: string;
  checked: boolean;
  onCheck: (checked: boolean) => void;
}

export function Check({ label, checked, onCheck }: CheckProps) {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={checked}
        onChange={(event) => onCheck(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}
