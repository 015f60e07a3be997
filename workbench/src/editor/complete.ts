import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";

import type { Word } from "../core/types";
import { catalogue, form } from "../rule/current";

export function completeFormula(context: CompletionContext): CompletionResult | null {
  const word = context.matchBefore(/\w*/);
  const isDice = /^(\d|d\d|d$)/i.test(word?.text ?? "");
  if (!word || isDice || (!word.text && !context.explicit)) return null;
  const own = (form.peek()?.names ?? []).map((named): Completion => ({
    label: named.name,
    detail: named.about ?? "",
    boost: 1,
  }));
  const given = (catalogue.peek()?.words ?? [])
    .filter(({ name }) => !own.some((option) => option.label === name))
    .map(({ name, meaning, example }): Completion => ({ label: name, detail: example ?? meaning }));
  return { from: word.from, options: [...own, ...given] };
}

export function completeFile(context: CompletionContext): CompletionResult | null {
  const line = context.state.doc.lineAt(context.pos);
  const typed = line.text.slice(0, context.pos - line.from);
  if (/^\[[[\w.]*$/.test(typed)) return { from: line.from, options: headings() };
  if (/^extends\s*=\s*"[\w-]*$/.test(typed)) {
    const rules = catalogue.peek()?.built_in ?? [];
    const options = rules.map((rule) => ({ label: rule.name, detail: rule.title }));
    return { from: line.from + typed.indexOf('"') + 1, options };
  }
  if (/^\w+$/.test(typed) || (!typed && context.explicit)) {
    const above = [...context.state.sliceDoc(0, line.from).matchAll(/^\[\[?([\w.]+)\]/gm)];
    const options = keysUnder(above.at(-1)?.[1] ?? "").map(({ name, meaning }) => ({
      label: name,
      detail: meaning,
      apply: `${name} = `,
    }));
    return { from: line.from, options };
  }
  const isInString = typed.split('"').length % 2 === 0;
  const isProse = /\b(title|source|licence|about|note|effect|text|name)\s*=\s*"[^"]*$/.test(typed);
  return isInString && !isProse && !typed.startsWith("#") ? completeFormula(context) : null;
}

function headings(): Completion[] {
  const paths = (catalogue.peek()?.keys ?? []).map(([path]) => path.replace(/\.\*$/, ""));
  return paths
    .filter((path) => path !== "" && path !== "each")
    .map((path) => ({ label: path.endsWith("outcome") ? `[[${path}]]` : `[${path}]` }));
}

/** Under a heading for the designer's own names, those are what a variant may change. */
function keysUnder(heading: string): Pick<Word, "name" | "meaning">[] {
  const isHere = (path: string) => [heading, heading.replace(/\.\w+$/, ".*")].includes(path);
  const keys = catalogue.peek()?.keys.find(([path]) => isHere(path));
  if (keys) return keys[1];
  const names = form.peek()?.names.filter(({ section }) => section.replace("_", ".") === heading);
  return (names ?? []).map(({ name, about }) => ({ name, meaning: about ?? "" }));
}
