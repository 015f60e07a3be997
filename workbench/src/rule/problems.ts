import { signal } from "@preact/signals";

import type { Blank } from "../core/form";
import type { Problem } from "../core/problem";
import { view } from "../work/view";
import { placeOf, typing } from "./current";

/** What is wrong with the rule's present text, once it has been checked. */
export const problems = signal<readonly Problem[] | undefined>(undefined);

export function isWrong(blank: Blank): boolean {
  const error = problems.value?.find((problem) => problem.kind === "error");
  if (!error?.span) return false;
  if (typing.value) return typing.value.place === placeOf(blank);
  const { source, bytes } = error.span;
  const isHere = blank.span && blank.span.start <= bytes.start && bytes.start < blank.span.end;
  return source === view.value.rule && isHere === true;
}
