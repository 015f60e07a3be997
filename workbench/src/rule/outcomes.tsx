import { Check, type Choices, Menu } from "../controls/fields";
import type { Amount, Blank, Form, OutcomeForm, Unit } from "../core/types";
import { complain } from "../work/notices";
import { FormulaBlank, ProseBlank, Remove, spoken, textOf } from "./blanks";
import { edit, write } from "./current";
import { Movers, OutcomeName } from "./outcome-tools";

const UNITS: Choices<Unit> = [
  ["hit_dice_at_least_one", "Hit Dice, at least one creature"],
  ["hit_dice", "Hit Dice"],
  ["shared_hit_dice", "Hit Dice, shared among kinds"],
  ["creatures", "creatures"],
];

/** The words before and after the blank of a key that an outcome sets, and what empty means. */
const SENTENCES: Record<string, [string, string, string] | undefined> = {
  for_rounds: ["It lasts", "rounds", "the whole fight"],
  until: ["Each creature shakes it off when", "", "never"],
  damage: ["It deals", "damage", "no damage"],
  damaged: ["It hits", "creatures", "every creature"],
  spent: ["Those that cannot be targeted again:", "", "none"],
};

export function OutcomeCard({ outcome, form }: { outcome: OutcomeForm; form: Form }) {
  const { title: name, when } = outcome;
  const isOwn = outcome.section === "each_outcome";
  return (
    <li class="outcome">
      <div class="sentence">
        <OutcomeName outcome={outcome} /> {isOwn && <span class="tag">each creature</span>}{" "}
        {when.piece === "margin" ? (
          <>
            on a success by <FormulaBlank blank={when} label={`Margin for ${name}`} /> or more
          </>
        ) : (
          <>
            when{" "}
            <FormulaBlank blank={when} label={`Condition for ${name}`} hint="nothing above holds" />
          </>
        )}
      </div>
      {outcome.sets.map((blank) => (
        <Setting key={blank.slot.key} blank={blank} name={name} isOwn={isOwn} />
      ))}
      <ProseBlank
        blank={outcome.effect}
        label={`Effect of ${name}`}
        hint="Describe it, for the sheet"
      />
      <span class="tools">
        <Movers outcome={outcome} form={form} />
        {outcome.removable && <Remove section={outcome.section} name={outcome.name} title={name} />}
      </span>
    </li>
  );
}

function Setting({ blank, name, isOwn }: { blank: Blank; name: string; isOwn: boolean }) {
  const { key } = blank.slot;
  const text = textOf(blank);
  if (isOwn && (blank.text === "true" || blank.text === "false")) {
    const check = (checked: boolean) => write(blank, String(checked));
    return <Check label={`The creature is ${key}`} checked={text === "true"} onCheck={check} />;
  }
  const [before, after, hint] = SENTENCES[key] ?? [`${spoken(key)}:`, "", ""];
  return (
    <div class="sentence minor">
      {before} <FormulaBlank blank={blank} label={`${spoken(key)}, on ${name}`} hint={hint} />{" "}
      {text && after}
    </div>
  );
}

export function AmountLine({ amount, form }: { amount: Amount; form: Form }) {
  const uses = amount.uses.map(({ section, name, key }) => {
    const isUser = (outcome: OutcomeForm) => outcome.section === section && outcome.name === name;
    const title = form.outcomes.find(isUser)?.title ?? name;
    return key === `${title}ed` ? key : `${key} on “${title}”`;
  });
  const label = spoken(uses.join(" or "));
  const count = (unit: Unit) =>
    void edit({ do: "count", slot: amount.unit_slot, unit }).catch(complain);
  return (
    <div class="sentence">
      {label}: <FormulaBlank blank={amount.blank} label={`Amount ${uses.join(" or ")}`} />{" "}
      <Menu label={`${label}: counted in`} value={amount.unit} choices={UNITS} onChange={count} />
    </div>
  );
}

export function Retries({ form }: { form: Form }) {
  const outcomes = form.outcomes.filter((outcome) => outcome.section === "outcome");
  const isPlain = ({ ends }: OutcomeForm) => ["", "true", "false"].includes(ends.text);
  const plain = outcomes.filter(isPlain);
  return (
    <>
      {plain.length > 0 && (
        <div class="sentence" role="group" aria-label="The priest may try again after">
          The priest may try again after{" "}
          <span class="checks">
            {plain.map(({ name, title, ends }) => (
              <Check
                key={name}
                label={title}
                checked={ends.text !== "true"}
                onCheck={(mayRetry) => write(ends, mayRetry ? "" : "true")}
              />
            ))}
          </span>
        </div>
      )}
      {outcomes
        .filter((outcome) => !isPlain(outcome))
        .map(({ name, title, ends }) => (
          <div key={name} class="sentence">
            “{spoken(title)}” is the last attempt if{" "}
            <FormulaBlank blank={ends} label={`When ${title} is the last attempt`} />
          </div>
        ))}
      <div class="sentence">
        Attempts in all:{" "}
        <FormulaBlank blank={form.attempts} label="Most attempts" hint="no limit" />
      </div>
    </>
  );
}
