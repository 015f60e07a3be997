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
  import.meta.glob<string>("../../../rules/examples/*.toml", {
    query: "?raw",
    import: "default",
    eager: true,
  }),
);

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
  const shelves = [
    ["From scratch", catalogue.value?.starters],
    ["From a book or a house rule", catalogue.value?.built_in],
    ["From an example", catalogue.value?.examples],
  ] as const;
  return (
    <Dialog title="Start a new rule" size="large" onClose={onClose}>
      {shelves.map(([heading, templates]) => (
        <section key={heading} class="gallery">
          <h3>{heading}</h3>
          <ul>
            {templates?.map((template) => (
              <li key={template.name}>
                <button type="button" onClick={() => start(template)}>
                  <b>{template.title}</b>
                  <small>{template.about}</small>
                </button>
              </li>
            ))}
          </ul>
        </section>
      ))}
    </Dialog>
  );
}
