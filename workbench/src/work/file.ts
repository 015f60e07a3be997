// The designer's work is a few named files, as it would be on a disk. Whatever is typed to be kept
// is in one of them, and so is stored, undone and shared.

import * as v from "valibot";

import { goalSchema } from "./goal";
import { listOf, text } from "./schema";
import { scopeSchema } from "./scope";
import { sheetSchema } from "./sheet";

const MOST_IN_A_NAME = 300;

/** Some rules, to be ranked or printed together. Each is a built-in name or a file. */
const comparisonSchema = v.object({
  title: text(""),
  baseline: v.string(),
  rules: listOf(v.string()),
});

const fileSchema = v.object({
  /** A rule's ends in `.toml`. Any other is a comparison, a list of creatures, or a rule's table. */
  name: v.pipe(v.string(), v.maxLength(MOST_IN_A_NAME), v.regex(/[^/]$/)),
  text: v.string(),
  /** Whether `text` is the base64 of a workbook or other bytes. */
  base64: v.optional(v.boolean()),
  /** For a list of creatures: the heading to read for a field, or "" to read none. */
  columns: v.optional(v.record(v.string(), v.string())),
  /** For a list of creatures: keeps the rows that have this value under this heading. */
  where: v.optional(v.tuple([v.string(), v.string()])),
  /** For a rule, its sheet. For a comparison, its booklet. */
  sheet: v.optional(sheetSchema),
  goal: v.optional(goalSchema),
  /** A file that has this has no text. */
  comparison: v.optional(comparisonSchema),
  /** For a comparison. */
  scope: v.optional(scopeSchema),
});

export type WorkFile = v.InferOutput<typeof fileSchema>;
export type Comparison = v.InferOutput<typeof comparisonSchema>;
export type Files = ReadonlyMap<string, WorkFile>;

export function isRule(name: string): boolean {
  return name.toLowerCase().endsWith(".toml");
}

export function baseName(name: string): string {
  return name.slice(name.lastIndexOf("/") + 1);
}

export function folderOf(name: string): string {
  return name.slice(0, -baseName(name).length);
}

export function stem(name: string): string {
  return baseName(name).replace(/\.[^.]*$/, "");
}

/** Whether a rule names a file beside it, as its parent or as a table. */
export function mentions(rule: WorkFile, name: string): boolean {
  const folder = folderOf(rule.name);
  const relative = name.slice(folder.length);
  const spellings = [relative, `./${relative}`].flatMap((path) => [`"${path}"`, `'${path}'`]);
  return (
    isRule(rule.name) &&
    name.startsWith(folder) &&
    spellings.some((spelling) => rule.text.includes(spelling))
  );
}

/** The named files, and all that they need in order to be read. */
export function withNeeds(names: readonly string[], files: Files): WorkFile[] {
  return reached(names, files, (file, other) => mentions(file, other.name));
}

/** The named files, and all that cannot be read without them. */
export function withDependants(names: readonly string[], files: Files): WorkFile[] {
  return reached(names, files, (file, other) => mentions(other, file.name));
}

/** The named files, and all that somebody else needs in order to see the same. */
export function withCompany(names: readonly string[], files: Files): WorkFile[] {
  const refersTo = ({ goal, comparison, scope }: WorkFile, name: string) =>
    [goal?.to, scope?.foes, comparison?.baseline, ...(comparison?.rules ?? [])].includes(name);
  return reached(
    names,
    files,
    (file, other) => mentions(file, other.name) || refersTo(file, other.name),
  );
}

function reached(
  names: readonly string[],
  files: Files,
  leadsTo: (file: WorkFile, other: WorkFile) => boolean,
): WorkFile[] {
  const found = new Set(names.flatMap((name) => files.get(name) ?? []));
  for (const file of found) {
    for (const other of files.values()) {
      if (leadsTo(file, other)) found.add(other);
    }
  }
  return [...found];
}

/** A file whose goal or comparison follows the files that it names to their new names. */
export function following(file: WorkFile, renamed: (name: string) => string): WorkFile {
  const { goal, comparison, scope } = file;
  return {
    ...file,
    goal: goal && { ...goal, to: renamed(goal.to) },
    scope: scope && { ...scope, foes: renamed(scope.foes) },
    comparison: comparison && {
      ...comparison,
      baseline: renamed(comparison.baseline),
      rules: comparison.rules.map(renamed),
    },
  };
}

export function freeName(name: string, isTaken: (name: string) => boolean): string {
  const dot = name.includes(".") ? name.lastIndexOf(".") : name.length;
  let candidate = name;
  for (let number = 2; isTaken(candidate); number++) {
    candidate = `${name.slice(0, dot)}-${number}${name.slice(dot)}`;
  }
  return candidate;
}

/** What a file may have besides its name and its text. */
const EXTRAS = ["base64", "columns", "where", "sheet", "goal", "comparison", "scope"] as const;

const isEqual = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);

/** Whether two files hold the same, whatever their names. */
export function alike(one: WorkFile | undefined, other: WorkFile | undefined): boolean {
  return one?.text === other?.text && EXTRAS.every((key) => isEqual(one?.[key], other?.[key]));
}

/** Whether a file holds all that another does, and perhaps more. */
export function covers(file: WorkFile | undefined, other: WorkFile): boolean {
  const has = (key: (typeof EXTRAS)[number]) => !other[key] || isEqual(file?.[key], other[key]);
  return file?.text === other.text && EXTRAS.every(has);
}

export function readFile(value: unknown): WorkFile | undefined {
  const read = v.safeParse(fileSchema, value);
  return read.success ? read.output : undefined;
}
