import type { Pairs } from "../core/calls";
import { complain, tell } from "../work/notices";
import { files } from "../work/shelf";
import { amend } from "../work/undo";
import { view } from "../work/view";
import { edit, form } from "./current";

/** Sets some inputs of the rule, and offers to undo that alone, whatever is done afterwards. */
export function applySettings(settings: Pairs): void {
  const name = view.value.rule;
  const text = () => files.value.get(name)?.text;
  const before = text();
  const former = settings.flatMap(([input]) => present().filter(([other]) => other === input));
  const offerUndo = () => {
    const after = text();
    const undo = () => {
      if (text() === after && before !== undefined) amend(name, { text: before });
      else edit({ do: "set", settings: former }, name).catch(complain);
    };
    tell({ text: "Applied to your rule.", action: { label: "Undo", run: undo } });
  };
  edit({ do: "set", settings }).then(offerUndo, complain);
}

function present(): Pairs {
  const { controls = [], roll } = form.value ?? {};
  const inputs = controls.map(({ name, text }): Pairs[number] => [name, text]);
  return roll ? [...inputs, ["roll", roll]] : inputs;
}
