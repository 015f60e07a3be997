// The designer's own list of creatures, and how it was read.

import { batch } from "@preact/signals";

import { Button, IconButton } from "../controls/button";
import { Field, Menu } from "../controls/fields";
import { chooseFiles } from "../shell/open";
import { freeName, type WorkFile } from "../work/file";
import { creatureLists } from "../work/lists";
import { remove } from "../work/remove";
import { files, isTaken } from "../work/shelf";
import { add, amend } from "../work/undo";
import { show, view } from "../work/view";
import { Survey } from "./survey";

const FIRST_LIST = "name, hd\nBone rat, 1/2\nBarrow wight, 3+1**\nDrowned king, 9***\n";

/** A box with more text than this is slow to type in. */
const MOST_TYPED = 100_000;

export function Creatures() {
  const list = files.value.get(view.value.foes);
  return (
    <div class="creatures stack">
      <div class="drop">
        <p>
          Bring your own monsters: drop a spreadsheet, CSV, JSON, YAML or Markdown file anywhere on
          this page. It stays on your computer.
        </p>
        <div class="actions">
          <Button text="Choose a file" icon="open" onClick={chooseFiles} />
          <Button text="Type or paste a list" icon="plus" onClick={startList} />
        </div>
      </div>
      {creatureLists.value.length > 0 && <ListPicker list={list} />}
      {list && !list.base64 && list.text.length < MOST_TYPED && <ListText list={list} />}
      <Survey key={list?.name} list={list} />
    </div>
  );
}

function startList(): void {
  const name = freeName("my-creatures.txt", isTaken);
  batch(() => {
    add({ name, text: FIRST_LIST });
    show({ foes: name });
  });
  // Whatever is pasted next takes the example's place.
  setTimeout(() => document.querySelector<HTMLTextAreaElement>(".creatures textarea")?.select());
}

function ListPicker({ list }: { list: WorkFile | undefined }) {
  return (
    <div class="list-picker">
      <Menu
        label="List of creatures"
        value={list?.name ?? "classic"}
        choices={[["classic", "The classic undead"], ...creatureLists.value]}
        onChange={(foes) => show({ foes })}
      />
      <IconButton
        icon="remove"
        label="Delete this list"
        disabled={!list}
        isOnce
        onClick={() => list && remove([list], `“${list.name}”`)}
      />
    </div>
  );
}

function ListText({ list }: { list: WorkFile }) {
  return (
    <Field label="Headings, then a creature on each line">
      <textarea
        rows={7}
        wrap="off"
        spellcheck={false}
        value={list.text}
        onInput={(event) => amend(list.name, { text: event.currentTarget.value }, "list")}
      />
    </Field>
  );
}
