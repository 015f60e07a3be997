// What comes from storage, a link or a saved file cannot be trusted to be what it claims. A choice
// that is missing or unknown takes its default, so a format can grow with no new version.

import * as v from "valibot";

export const text = (usual: string) => v.fallback(v.string(), usual);

/** The first is the default. */
export const oneOf = <const Choices extends readonly [string, ...string[]]>(...choices: Choices) =>
  v.fallback(v.picklist(choices), choices[0] as Choices[number]);

export const listOf = <Item extends v.GenericSchema>(item: Item) => v.fallback(v.array(item), []);

/** Names, each with a value. */
export const pairs = () => listOf(v.tuple([v.string(), v.string()]));

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Gives nothing for a text that is not JSON. */
export function fromJsonText(json: unknown): unknown {
  try {
    return typeof json === "string" ? JSON.parse(json) : undefined;
  } catch {
    return undefined;
  }
}
