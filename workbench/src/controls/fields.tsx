import type { ComponentChildren } from "preact";

/** Values, each with what it is called. */
export type Choices<Value extends string = string> = readonly (readonly [Value, string])[];

/** For values that are called what they are. */
export function asChoices(values: readonly string[]): Choices {
  return values.map((value) => [value, value]);
}

interface MenuProps<Value extends string> {
  label: string;
  value: Value;
  choices: Choices<Value>;
  onChange: (value: Value) => void;
}

export function Menu<Value extends string>({ value, choices, label, onChange }: MenuProps<Value>) {
  const isKnown = choices.some(([known]) => known === value);
  return (
    <select
      aria-label={label}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value as Value)}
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

/** A menu under its label. */
export function MenuField<Value extends string>(props: MenuProps<Value>) {
  return (
    <Field label={props.label}>
      <Menu {...props} />
    </Field>
  );
}

interface TextProps {
  label: string;
  value: string;
  size: number;
  hint?: string;
  onChange: (value: string) => void;
}

/** A box under its label. */
export function TextField({ label, value, size, hint, onChange }: TextProps) {
  return (
    <Field label={label}>
      <input
        type="text"
        size={size}
        placeholder={hint}
        spellcheck={false}
        autocapitalize="off"
        autocomplete="off"
        value={value}
        onInput={(event) => onChange(event.currentTarget.value)}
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
