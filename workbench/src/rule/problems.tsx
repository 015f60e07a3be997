// What is wrong with the rule, and the ways to mend it.

import { signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";

import { grid, question, useAnswer } from "../answers/questions";
import { Message } from "../controls/message";
import type { Diagnostic } from "../core/types";
import { view } from "../work/view";
import { refusals, typing } from "./current";
import { Mends } from "./mends";

/** Half a formula is always wrong, so the rule is checked only once the typing pauses. */
const PAUSE_MS = 400;

/** What is wrong with the rule's present text, once it has been checked. */
export const problems = signal<readonly Diagnostic[] | undefined>(undefined);

/** Whether a blank, which stands for these bytes of the rule's text, holds a mistake. */
export function isWrong(place: string, span: { start: number; end: number } | null): boolean {
  if (refusals.value.has(place) && typing.value?.place !== place) return true;
  const error = problems.value?.find((problem) => problem.kind === "error");
  if (!error?.span) return false;
  if (typing.value) return typing.value.place === place;
  const { source, bytes } = error.span;
  const isHere =
    span && span.start < Math.max(bytes.end, bytes.start + 1) && bytes.start <= span.end;
  return source === view.value.rule && isHere === true;
}

export function Problems() {
  const { rule } = view.value;
  const asked = useAnswer(question("rules", { action: "check", rule, grid: grid() }), PAUSE_MS);
  const { problem, isFresh, reply } = asked;
  useLayoutEffect(() => {
    const found = problem ? [problem] : isFresh ? reply?.messages : undefined;
    // The others are about the levels or the creatures, and are shown with the answer.
    problems.value = found?.filter(({ span }) => span?.source.match(/\.toml$|^built-in/i));
  }, [problem, isFresh, reply]);
  const lines = problems.value?.map((found, at) => (
    <Message key={at} problem={found}>
      <Mends problem={found} />
    </Message>
  ));
  return (
    <div
      class="problems"
      role="status"
      aria-label="Problems"
      tabIndex={lines?.length ? 0 : undefined}
    >
      {lines}
    </div>
  );
}
