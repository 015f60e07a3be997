import type { ComponentChildren } from "preact";

import { sentenceOf } from "../core/diagnostic";
import type { Diagnostic } from "../core/types";
import { view } from "../work/view";

/** A text in which the core has put backticks round what the designer typed. */
export function Quoting({ text }: { text: string }) {
  return <>{text.split("`").map((part, at) => (at % 2 ? <code key={at}>{part}</code> : part))}</>;
}

export function Message({
  problem,
  children,
}: {
  problem: Diagnostic;
  children?: ComponentChildren;
}) {
  // Only those who have the rule's text before them know its keys.
  const worded = view.value.pane === "text" ? problem : (problem.in_form ?? problem);
  return (
    <p class={`message ${problem.kind}`}>
      <Quoting text={sentenceOf(worded)} />
      {children}
    </p>
  );
}
