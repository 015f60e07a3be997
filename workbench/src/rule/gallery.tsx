// The rules to start from, and the designer's own.

import { batch } from "@preact/signals";

import { Dialog } from "../controls/dialog";
import type { Texts } from "../core/calls";
import type { Template } from "../core/types";
import { call } from "../core/core";
import { baseName, freeName } from "../work/file";
import { complain } from "../work/notices";
import { isTaken } from "../work/shelf";
import { add } from "../work/undo";
import { show, view } from "../work/view";
import { catalogue } from "./current";

const byName = (byPath: Record<string, string>): Texts =>
  Object.fromEntries(Object.entries(byPath).map(([path, text]) => [baseName(path), text]));

const STARTERS = byName(
  import.meta.glob<string>("../../starters/*.toml", {
    query: "?raw",
    import: "default",
    eager: true,
  }),
);
const EXAMPLES = byName(
  import.meta.glob<string>("../../../rules/examples/{daystar,silver-sword}.toml", {
    query: "?raw",
    import: "default",
    eager: true,
  }),
);

/** The cards that the gallery opens with, in their order. The rest are folded away. */
const FIRST_CARDS = [
  "blank.toml",
  "first-rule.toml",
  "book-table.toml",
  "roll-under.toml",
  "saving-throw.toml",
  "contest.toml",
  "holy-fire.toml",
  "near-miss.toml",
  "faith-points.toml",
  "many-foes.toml",
  "d6",
  "percentile",
];

export function loadCatalogue(): void {
  call({ call: "catalogue", starters: STARTERS, examples: EXAMPLES }).then((loaded) => {
    catalogue.value = loaded;
  }, complain);
}

export function Gallery({ onClose }: { onClose: () => void }) {
  const start = (template: Template) => {
    const name = freeName(template.file, isTaken);
    batch(() => {
      add({ name, text: template.text });
      // A table that is typed in has its own creatures, which the classic ones would hide.
      const { foes } = view.value;
      const usualFoes = foes === "rows" ? "classic" : foes;
      show({
        rule: name,
        pane: "form",
        foes: template.name === "book-table.toml" ? "rows" : usualFoes,
      });
    });
    onClose();
  };
  const { starters = [], built_in = [], examples = [] } = catalogue.value ?? {};
  const all = [...starters, ...built_in, ...examples];
  const first = FIRST_CARDS.flatMap((wanted) => all.filter(({ name }) => name === wanted));
  const cards = (templates: Template[]) => (
    <ul>
      {templates.map((template) => (
        <li key={template.name}>
          <button type="button" onClick={() => start(template)}>
            <b>{template.title}</b>
            <small>{template.about}</small>
          </button>
        </li>
      ))}
    </ul>
  );
  return (
    <Dialog title="Start a new rule" size="large" onClose={onClose}>
      <div class="gallery">
        {cards(first)}
        <details>
          <summary>Start from B/X, the 5.1 SRD or another published rule</summary>
          {cards(all.filter((template) => !first.includes(template)))}
        </details>
      </div>
    </Dialog>
  );
}
