import { useMemo } from "preact/hooks";

import { Icon } from "../controls/icon";
import { TextEditor } from "../editor/text-editor";
import { download } from "../work/download";
import { baseName } from "../work/file";
import { amend } from "../work/undo";
import { form, rule } from "./current";
import { problems } from "./problems";

export function RuleText() {
  const file = rule.value;
  const own = useMemo(
    () => problems.value?.filter((problem) => problem.span?.source === file?.name),
    [problems.value],
  );
  if (!file) return null;
  const { name, text } = file;
  return (
    <div class="rule-text">
      <TextEditor
        key={name}
        label="The rule’s text"
        text={text}
        problems={own}
        onType={(typed) => amend(name, { text: typed }, "text")}
      />
      <p>
        <button type="button" onClick={() => download(name, text)}>
          <Icon name="download" /> Save {baseName(name)}
        </button>
      </p>
      {form.value?.parents.map((parent, at) => (
        <details key={at}>
          <summary>
            It extends <code>{parent.name}</code>, which says the rest
          </summary>
          <TextEditor label={`The text of ${parent.name}`} text={parent.text} />
        </details>
      ))}
    </div>
  );
}
