// Adding an outcome, an input, a value or a table to the rule.

import { useState } from "preact/hooks";

import { type Choices, Field, Menu } from "../controls/fields";
import { Icon } from "../controls/icon";
import type { Edit, Form, Section } from "../core/types";
import { edit } from "./current";
import { NameDialog } from "./name-dialog";

export interface Addition {
  noun: string;
  example: string;
  /** The questions to ask besides its name. */
  menus: { label: string; choices: Choices }[];
  edit: (name: string, answers: string[]) => Edit;
}

const NEW_TABLE = "undead 1 2 3+\nSkeleton 7 T D\nZombie 9 7 T\n";

const define = (section: Section, name: string, text: string): Edit => ({
  do: "define",
  section,
  name: name.toLowerCase().replaceAll(" ", "_"),
  text,
});

export const AN_INPUT: Addition = {
  noun: "an input",
  example: "holy_symbol",
  menus: [
    {
      label: "It is",
      choices: [
        ["0", "a number"],
        ["false", "on or off"],
      ],
    },
    {
      label: "It belongs to",
      choices: [
        ["inputs", "the priest, or the rule"],
        ["creature", "the creature, so a list of creatures can set it"],
      ],
    },
  ],
  edit: (name, [start = "0", owner]) =>
    define(owner === "creature" ? owner : "inputs", name, start),
};

export const A_VALUE: Addition = {
  noun: "a formula",
  example: "resistance",
  menus: [],
  edit: (name) => define("values", name, "0"),
};

export const A_TABLE: Addition = {
  noun: "a table",
  example: "turning",
  menus: [],
  edit: (name) => define("tables", name, NEW_TABLE),
};

export function anOutcome(form: Form): Addition {
  const section = form.outcomes[0]?.section ?? "outcome";
  const others = form.outcomes.filter((outcome) => outcome.section === section);
  const when = section === "outcome" && form.adds ? "margin >= 10" : "false";
  const amount = section === "outcome" ? "1d6" : "true";
  return {
    noun: "an outcome",
    example: "critical",
    menus: [
      {
        label: "Creatures are",
        choices: [
          ["turned", "turned"],
          ["destroyed", "destroyed"],
          ["", "not affected"],
        ],
      },
      {
        label: "It is tried",
        choices: others.map(({ name, title }) => [name, `before “${title}”`]),
      },
    ],
    edit(name, [fate, before]) {
      const keys: [string, string][] = [["when", when]];
      if (fate) keys.push([fate, amount]);
      return { do: "add_outcome", section, name, before: before || null, keys };
    },
  };
}

export function Add({ addition }: { addition: Addition }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="quiet add" onClick={() => setOpen(true)}>
        <Icon name="plus" /> Add {addition.noun}
      </button>
      {isOpen && <AddDialog addition={addition} onClose={() => setOpen(false)} />}
    </>
  );
}

function AddDialog({ addition, onClose }: { addition: Addition; onClose: () => void }) {
  const [answers, setAnswers] = useState(addition.menus.map((menu) => menu.choices[0]?.[0] ?? ""));
  return (
    <NameDialog
      title={`Add ${addition.noun}`}
      action="Add"
      example={addition.example}
      onName={(name) => edit(addition.edit(name, answers))}
      onClose={onClose}
    >
      {addition.menus.map(({ label, choices }, at) => (
        <Field key={label} label={label}>
          <Menu
            label={label}
            value={answers[at] ?? ""}
            choices={choices}
            onChange={(answer) => setAnswers(answers.with(at, answer))}
          />
        </Field>
      ))}
    </NameDialog>
  );
}
