import type { Span } from "./form";

/** The door's `Diagnostic`. */
export interface Problem {
  kind: "error" | "warning" | "note";
  cause: string;
  span: { source: string; bytes: Span } | null;
  notes: string[];
  help: string | null;
}

/** The core's answer to a call that it cannot carry out. */
export class Refusal extends Error {
  constructor(readonly problem: Problem) {
    super(sentenceOf(problem));
  }
}

export function problemOf(error: unknown): Problem {
  if (error instanceof Refusal) return error.problem;
  const cause = error instanceof Error ? error.message : String(error);
  return { kind: "error", cause, span: null, notes: [], help: null };
}

/** The core writes its messages as clauses, in a compiler's manner. */
export function sentenceOf({ cause, notes, help }: Problem): string {
  const sentence = (clause: string) =>
    clause.charAt(0).toUpperCase() + clause.slice(1) + (/[.?!]$/.test(clause) ? "" : ".");
  return [cause, ...notes, ...(help === null ? [] : [help])].map(sentence).join(" ");
}
