import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

import { Dialog } from "../controls/dialog";
import { Field } from "../controls/fields";
import { Message } from "../controls/message";
import { problemOf } from "../core/diagnostic";
import type { Diagnostic } from "../core/types";

interface Props {
  title: string;
  /** The word on its button. */
  action: string;
  name?: string;
  example?: string;
  onName: (name: string) => Promise<void>;
  onClose: () => void;
  /** Any further questions. */
  children?: ComponentChildren;
}

/** Asks for a name, and stays open to say why one is refused. */
export function NameDialog({
  title,
  action,
  name = "",
  example,
  onName,
  onClose,
  children,
}: Props) {
  const [typed, setTyped] = useState(name);
  const [problem, setProblem] = useState<Diagnostic | undefined>(undefined);
  const submit = (event: Event) => {
    event.preventDefault();
    onName(typed.trim()).then(onClose, (error: unknown) => setProblem(problemOf(error)));
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <Field label="Name">
          <input
            type="text"
            autofocus
            autocomplete="off"
            placeholder={example}
            value={typed}
            onFocus={(event) => event.currentTarget.select()}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </Field>
        {children}
        <div role="alert">{problem && <Message problem={problem} />}</div>
        <button type="submit" class="primary">
          {action}
        </button>
      </form>
    </Dialog>
  );
}
