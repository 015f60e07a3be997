// The rule as sentences with blanks.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import { Button } from "../controls/button";
import type { ShownForm, FormPart, FormTopic } from "../core/types";
import { show, view } from "../work/view";
import { AddNamed } from "./add";
import { BookTable } from "./book-table";
import { form, isFormBusy, isFormLost } from "./current";
import { Inputs } from "./inputs";
import { keyOf, Lines } from "./lines";
import { OutcomeCard } from "./outcome-card";
import { isWrong } from "./problems";
import { Changes } from "./variants";

export function RuleForm() {
  if (isFormLost.value) {
    return (
      <div class="empty">
        <p>The rule’s text has a mistake that the form cannot show.</p>
        <Button text="Mend it in the text" onClick={() => show({ pane: "text" })} />
      </div>
    );
  }
  return (
    <div class="rule-form" aria-busy={isFormBusy.value}>
      {form.value && <Sentences key={view.value.rule} form={form.value} />}
    </div>
  );
}

function Sentences({ form }: { form: ShownForm }) {
  const part = (topic: FormTopic) => form.parts.find((found) => found.topic === topic);
  const tables = (areWorkings: boolean) =>
    form.tables
      .filter((table) => table.is_working === areWorkings)
      .map((table) => <BookTable key={table.name} table={table} />);
  // Most variants only set inputs, so there they come first.
  const isVariant = form.parents.length > 0;
  const theInputs = (
    <Part title="Inputs">
      <Inputs controls={form.controls} cards={part("inputs")?.cards ?? []} />
    </Part>
  );
  return (
    <>
      <div class="rule-title">
        <Cards part={part("title")} />
      </div>
      <Changes />
      {isVariant && theInputs}
      <Topic title="Who rolls" part={part("rolls")} />
      {tables(false).length > 0 && <Part title="Tables">{tables(false)}</Part>}
      <Topic title="What happens" hint="The first that holds" part={part("outcomes")} />
      <Topic title="Attempts and targets" part={part("attempts")} />
      {!isVariant && theInputs}
      <Topic title="Words" hint="Your own terms and text" part={part("words")} />
      <Topic title="Workings" hint="Named formulas and tables" part={part("workings")}>
        {tables(true)}
        <div class="actions">
          <AddNamed noun="a formula" example="resistance" kind="add_value" />
          <AddNamed noun="a table" example="uses" kind="add_table" />
        </div>
      </Topic>
    </>
  );
}

interface PartProps {
  title: string;
  hint?: string;
  children?: ComponentChildren;
}

function Topic({ part, children, ...heading }: PartProps & { part: FormPart | undefined }) {
  const pieces = part?.cards.flatMap(({ lines }) => lines.flatMap((line) => line.pieces)) ?? [];
  if (pieces.length === 0 && !children) return null;
  const hasMistake = pieces.some(
    (piece) => piece.is === "blank" && isWrong(piece.label, piece.span),
  );
  return (
    <Part {...heading} isFolded={part?.is_folded} hasMistake={hasMistake}>
      <Cards part={part} />
      {children}
    </Part>
  );
}

function Part(props: PartProps & { isFolded?: boolean; hasMistake?: boolean }) {
  const { title, hint, isFolded, hasMistake, children } = props;
  const [isOpen, setOpen] = useState(false);
  useLayoutEffect(() => {
    if (hasMistake) setOpen(true);
  }, [hasMistake]);
  return (
    <section class="part">
      <h2>
        {isFolded ? (
          <Button
            text={title}
            class="fold"
            aria-expanded={isOpen}
            onClick={() => setOpen(!isOpen)}
          />
        ) : (
          title
        )}{" "}
        {hint && <small>{hint}</small>}
      </h2>
      {(!isFolded || isOpen) && children}
    </section>
  );
}

function Cards({ part }: { part: FormPart | undefined }) {
  return (
    <>
      {part?.cards.map(({ outcome, lines }, at) =>
        outcome ? (
          <OutcomeCard key={`${outcome.section} ${outcome.name}`} outcome={outcome} lines={lines} />
        ) : (
          <Lines key={at > 0 && lines[0] ? keyOf(lines[0]) : ""} lines={lines} />
        ),
      )}
    </>
  );
}
