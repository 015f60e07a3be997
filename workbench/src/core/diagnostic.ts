import type { Diagnostic } from "./types";

/** The core's answer to a call that it cannot carry out. */
export class Refusal extends Error {
  constructor(readonly problem: Diagnostic) {
    super(sentenceOf(problem));
  }
}

export function problemOf(error: unknown): Diagnostic {
  if (error instanceof Refusal) return error.problem;
  const cause = error instanceof Error ? error.message : String(error);
  return { kind: "error", cause, span: null, notes: [], help: null, mends: [] };
}

/** The core writes its messages as clauses, in a compiler's manner. */
export function sentenceOf({ cause, notes, help }: Diagnostic): string {
  const sentence = (clause: string) =>
    clause.charAt(0).toUpperCase() + clause.slice(1) + (/[.?!]$/.test(clause) ? "" : ".");
  return [cause, ...notes, ...(help === null ? [] : [help])].map(sentence).join(" ");
}

/** The core counts a text's bytes once its lines end like this. */
export function withPlainLines(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

/** Where one of the core's bytes is in a text with plain lines. */
export function offset(text: string, byte: number): number {
  const before = new TextEncoder().encode(withPlainLines(text)).subarray(0, byte);
  return new TextDecoder().decode(before).length;
}
