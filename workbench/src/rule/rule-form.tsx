// The rule as sentences with blanks.

import type { ComponentChildren } from "preact";

import { type Choices, Menu } from "../controls/fields";
import { Icon } from "../controls/icon";
import type { Blank, Form } from "../core/types";
import { show, view } from "../work/view";
import { A_TABLE, A_VALUE, Add, AN_INPUT, anOutcome } from "./add";
import { FormulaBlank, ProseBlank, Remove } from "./blanks";
import { BookTable } from "./book-table";
import { form, isFormLost, write } from "./current";
import { InputLine } from "./inputs";
import { AmountLine, OutcomeCard, Retries } from "./outcomes";
import { Changes } from "./variants";

const FACES: Choices = [
  ["one kind", "one kind at a time"],
  ["every kind", "every kind at once"],
];

export function RuleForm() {
  if (isFormLost.value) {
    return (
      <div class="empty">
        <p>The rule’s text has a mistake that the form cannot show.</p>
        <button type="button" onClick={() => show({ pane: "text" })}>
          Mend it in the text
        </button>
      </div>
    );
  }
  return form.value ? <Sentences key={view.value.rule} form={form.value} /> : null;
}

function Sentences({ form }: { form: Form }) {
  // Most variants only set inputs, so there they come first.
  const isVariant = form.parents.length > 0;
  const inputs = (
    <Part title="Inputs">
      <ul class="inputs">
        {form.controls.map((control) => (
          <InputLine key={control.blank.slot.name} control={control} />
        ))}
      </ul>
      <div class="actions">
        <Add addition={AN_INPUT} />
        {form.controls.length > 0 && (
          <button
            type="button"
            class="quiet add"
            onClick={() => show({ tab: "worth", trying: [] })}
          >
            <Icon name="bars" /> What is each input worth?
          </button>
        )}
      </div>
    </Part>
  );
  return (
    <div class="rule-form">
      <div class="rule-title">
        <ProseBlank blank={form.title} label="Title" hint="Give it a title" />
      </div>
      <Changes />
      {(form.roll ?? form.turn) && (
        <Part title="The check">
          <TheCheck form={form} />
        </Part>
      )}
      {isVariant && inputs}
      {form.tables.length > 0 && (
        <Part title="Tables">
          {form.tables.map((table) => (
            <BookTable key={table.blank.slot.name} {...table} />
          ))}
          <p class="hint">
            Paste into the top left corner to replace a whole table. Arrow keys move; an emptied row
            or column goes away.
          </p>
        </Part>
      )}
      <Part title="What happens" hint="The first that holds">
        <ol class="outcomes">
          {form.outcomes.map((outcome) => (
            <OutcomeCard key={`${outcome.section} ${outcome.name}`} outcome={outcome} form={form} />
          ))}
        </ol>
        <Add addition={anOutcome(form)} />
      </Part>
      <Part title="How many">
        {form.amounts.map((amount) => (
          <AmountLine key={JSON.stringify(amount.uses)} amount={amount} form={form} />
        ))}
        <div class="sentence">
          An attempt targets{" "}
          <FormulaBlank blank={form.targets} label="Creatures targeted" hint="all" /> creatures, and
          in a mixed group faces{" "}
          <Menu
            label="In a mixed group, an attempt faces"
            value={form.faces.text || "one kind"}
            choices={FACES}
            onChange={(faces) => write(form.faces, faces)}
          />
        </div>
      </Part>
      <Part title="Trying again">
        <Retries form={form} />
      </Part>
      {!isVariant && inputs}
      {form.text && (
        <Part title="In your own words" hint="For the printed sheet">
          <ProseBlank
            blank={form.text}
            label="The rule in your own words"
            hint="Write the rule as your book will state it. Markdown works."
          />
        </Part>
      )}
      <Part title="Other workings">
        {form.others.map((blank) => (
          <NamedFormula key={blank.slot.name} blank={blank} />
        ))}
        <Add addition={A_VALUE} /> <Add addition={A_TABLE} />
      </Part>
    </div>
  );
}

function Part(props: { title: string; hint?: string; children: ComponentChildren }) {
  return (
    <section class="part">
      <h2>
        {props.title} {props.hint && <small>{props.hint}</small>}
      </h2>
      {props.children}
    </section>
  );
}

function TheCheck({ form: { roll, adds, against, turn } }: { form: Form }) {
  return (
    <>
      {roll && (
        <div class="sentence">
          The priest rolls <FormulaBlank blank={roll} label="Dice rolled" />
          {adds && against && (
            <>
              {" "}
              and adds <FormulaBlank blank={adds} label="Added to the roll" hint="nothing" />
            </>
          )}
        </div>
      )}
      {against && (
        <div class="sentence">
          The total must reach <FormulaBlank blank={against} label="Number to reach" hint="0" />
        </div>
      )}
      {turn && (
        <div class="sentence minor">
          A creature’s Turn number, <code>turn</code>, is{" "}
          <FormulaBlank blank={turn} label="Turn number" />
        </div>
      )}
    </>
  );
}

function NamedFormula({ blank }: { blank: Blank }) {
  const { section, name, key } = blank.slot;
  return (
    <div class="named">
      <div class="sentence minor">
        <code>{name}</code> {key === "start" ? "starts at" : "is"}{" "}
        <FormulaBlank blank={blank} label={`Formula for ${name}`} />
        {section.startsWith("each") && <span class="tag">each creature</span>}
      </div>
      {blank.removable && <Remove section={section} name={name} />}
    </div>
  );
}
