// The designer's work is a few named files, as it would be on a disk.

export interface WorkFile {
  /** A rule's ends in `.toml`. Any other file is a list of creatures, or a rule's table. */
  name: string;
  text: string;
  /** Whether `text` is the base64 of a workbook or other bytes. */
  base64?: boolean;
  /** For a list of creatures: the heading to read for a field, or "" to read none. */
  columns?: Record<string, string>;
  /** For a list of creatures: keeps the rows that have this value under this heading. */
  where?: [string, string];
}

export type Files = ReadonlyMap<string, WorkFile>;

export function isRule(name: string): boolean {
  return name.toLowerCase().endsWith(".toml");
}

export function baseName(name: string): string {
  return name.slice(name.lastIndexOf("/") + 1);
}

export function stem(name: string): string {
  return baseName(name).replace(/\.[^.]*$/, "");
}

/** Whether a rule names a file beside it, as its parent or as a table. */
export function mentions(rule: WorkFile, name: string): boolean {
  const folder = rule.name.slice(0, -baseName(rule.name).length);
  const relative = name.slice(folder.length);
  const spellings = [relative, `./${relative}`].flatMap((path) => [`"${path}"`, `'${path}'`]);
  return (
    isRule(rule.name) &&
    name.startsWith(folder) &&
    spellings.some((spelling) => rule.text.includes(spelling))
  );
}

/** The named files, and all that they need. */
export function withNeeds(names: readonly string[], files: Files): WorkFile[] {
  const needed = new Set(names.flatMap((name) => files.get(name) ?? []));
  for (const file of needed) {
    for (const other of files.values()) {
      if (mentions(file, other.name)) needed.add(other);
    }
  }
  return [...needed];
}

export function freeName(name: string, isTaken: (name: string) => boolean): string {
  const dot = name.includes(".") ? name.lastIndexOf(".") : name.length;
  let candidate = name;
  for (let number = 2; isTaken(candidate); number++) {
    candidate = `${name.slice(0, dot)}-${number}${name.slice(dot)}`;
  }
  return candidate;
}

/** Whether two files hold the same, whatever their names. */
export function alike(one: WorkFile | undefined, other: WorkFile | undefined): boolean {
  const rest = (file?: WorkFile) => JSON.stringify([file?.base64, file?.columns, file?.where]);
  return one?.text === other?.text && rest(one) === rest(other);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

const MOST_IN_A_NAME = 300;

/** A file from storage, a link or a saved file, none of which can be trusted to hold one. */
export function readFile(value: unknown): WorkFile | undefined {
  if (!isRecord(value)) return undefined;
  const { name, text, base64, columns, where } = value;
  const isText = (part: unknown) => typeof part === "string";
  if (!isText(name) || !isText(text) || !baseName(name) || name.length > MOST_IN_A_NAME) {
    return undefined;
  }
  const file: WorkFile = { name, text };
  if (base64 === true) file.base64 = true;
  if (isRecord(columns) && Object.values(columns).every(isText)) {
    file.columns = columns as Record<string, string>;
  }
  if (Array.isArray(where) && where.length === 2 && where.every(isText)) {
    file.where = where as [string, string];
  }
  return file;
}
