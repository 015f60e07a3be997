// Choosing, starting and deleting the designer's rules.

import { useState } from "preact/hooks";

import { Button, IconButton } from "../controls/button";
import { Dialog } from "../controls/dialog";
import { Menu } from "../controls/fields";
import { withDependants, type WorkFile } from "../work/file";
import { ruleChoices, titleOf } from "../work/lists";
import { remove } from "../work/remove";
import { files } from "../work/shelf";
import { show, view } from "../work/view";
import { Gallery } from "./gallery";

export function RulePicker() {
  const [dialog, setDialog] = useState<"gallery" | "variants" | undefined>(undefined);
  const close = () => setDialog(undefined);
  const choose = (name: string) => {
    const { rule: left, other } = view.value;
    show({ rule: name, other: name === other ? left : other });
  };
  const [rule, ...variants] = withDependants([view.value.rule], files.value);
  const ask = () => {
    if (variants.length > 0) setDialog("variants");
    else if (rule) remove([rule], quoted(rule));
  };
  return (
    <div class="rule-picker">
      <Menu
        label="Your rules"
        value={view.value.rule}
        choices={ruleChoices.value}
        onChange={choose}
      />
      <Button text="New rule" icon="plus" onClick={() => setDialog("gallery")} />
      <IconButton
        icon="remove"
        label="Delete this rule"
        disabled={ruleChoices.value.length < 2}
        isOnce
        onClick={ask}
      />
      {dialog === "gallery" && <Gallery onClose={close} />}
      {dialog === "variants" && rule && (
        <DeleteFamily rule={rule} variants={variants} onClose={close} />
      )}
    </div>
  );
}

const quoted = (rule: WorkFile) => `“${titleOf(rule)}”`;

function DeleteFamily(props: { rule: WorkFile; variants: WorkFile[]; onClose: () => void }) {
  const { rule, variants, onClose } = props;
  const theirs = variants.length === 1 ? "its variant" : `its ${variants.length} variants`;
  const removeAll = () => {
    remove([rule, ...variants], `${quoted(rule)} and ${theirs}`);
    onClose();
  };
  return (
    <Dialog title={`Delete ${quoted(rule)}?`} onClose={onClose}>
      <div class="stack">
        <p>
          {new Intl.ListFormat("en-GB").format(variants.map(quoted))} cannot work without it, and
          would go too.
        </p>
        <div class="actions">
          <Button text="Cancel" class="primary" autofocus onClick={onClose} />
          <button type="button" onClick={removeAll}>
            Delete it and {theirs}
          </button>
        </div>
      </div>
    </Dialog>
  );
}
