// Adding an input, a formula or a table, each of which needs a name.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

import { creatureList } from "../answers/questions";
import { Button } from "../controls/button";
import { type Choices, MenuField, TextField } from "../controls/fields";
import { Icon } from "../controls/icon";
import { useSurvey } from "../creatures/use-survey";
import { complain } from "../work/notices";
import { edit } from "./current";
import { NameDialog } from "./name-dialog";

const SORTS: Choices = [
  ["0", "a number"],
  ["false", "on or off"],
  ["", "one of a list of words"],
];

const OWNERS: Choices = [
  ["priest", "the priest, or the rule"],
  ["creature", "the creature, so a list of creatures can set it"],
];

function Add({ noun, dialog }: { noun: string; dialog: (close: () => void) => ComponentChildren }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="quiet add" onClick={() => setOpen(true)}>
        <Icon name="plus" /> Add {noun}
      </button>
      {isOpen && dialog(() => setOpen(false))}
    </>
  );
}

export function AddNamed(props: {
  noun: string;
  example: string;
  kind: "add_value" | "add_table";
}) {
  const { noun, example, kind } = props;
  const dialog = (close: () => void) => (
    <NameDialog
      title={`Add ${noun}`}
      action="Add"
      example={example}
      onName={(name) => edit({ do: kind, name })}
      onClose={close}
    />
  );
  return <Add noun={noun} dialog={dialog} />;
}

export function AddInput() {
  return <Add noun="an input" dialog={(close) => <InputDialog onClose={close} />} />;
}

function InputDialog({ onClose }: { onClose: () => void }) {
  const [start, setStart] = useState("0");
  const [owner, setOwner] = useState("priest");
  const [words, setWords] = useState("");
  const add = (name: string) =>
    edit({
      do: "add_input",
      name,
      is_creatures: owner === "creature",
      values: (start || words).split(","),
    });
  return (
    <NameDialog
      title="Add an input"
      action="Add"
      example="Holy symbol"
      onName={add}
      onClose={onClose}
    >
      <MenuField label="It is" value={start} choices={SORTS} onChange={setStart} />
      {start === "" && (
        <TextField
          label="The words"
          size={24}
          hint="wood, silver"
          value={words}
          onChange={setWords}
        />
      )}
      <MenuField label="It belongs to" value={owner} choices={OWNERS} onChange={setOwner} />
      <SpareColumns onAdded={onClose} />
    </NameDialog>
  );
}

/** The columns of the list in use that the rule does not read yet. */
function SpareColumns({ onAdded }: { onAdded: () => void }) {
  const spare = useSurvey(creatureList()).reply?.survey.spare ?? [];
  if (spare.length === 0) return null;
  const add = (name: string, values: string[]) =>
    edit({ do: "add_input", name, is_creatures: true, values }).then(onAdded, complain);
  return (
    <div class="offers actions" role="group" aria-label="Columns of your list">
      <span class="hint">Or take a column of your list:</span>
      {spare.map(([heading, values]) => (
        <Button text={heading} key={heading} onClick={() => void add(heading, values)} />
      ))}
    </div>
  );
}
