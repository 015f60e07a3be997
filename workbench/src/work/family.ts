// Variants: rules that extend another, and so follow its later edits.

import { baseName, folderOf, freeName, isRule, type WorkFile } from "./file";
import { rules, titleOf, topKey } from "./lists";
import { files, isTaken } from "./shelf";

/** The built-in rule or the file that a rule extends. */
export function parentOf(rule: WorkFile): string | undefined {
  const parent = topKey(rule, "extends")?.replace(/^\.\//, "");
  return parent && isRule(parent) ? folderOf(rule.name) + parent : parent;
}

export function variantsOf(parent: string): WorkFile[] {
  return rules.value.filter((rule) => parentOf(rule) === parent);
}

/** The rule whose variants a rule is seen among: itself if it has any, and otherwise its parent. */
export function headOfFamily(name: string): string {
  const rule = files.value.get(name);
  return variantsOf(name).length > 0 ? name : ((rule && parentOf(rule)) ?? name);
}

export function familyOf(name: string): WorkFile[] {
  return variantsOf(headOfFamily(name));
}

/** A rule that changes nothing of its parent yet. */
export function newVariant(parent: string): WorkFile {
  const base = isRule(parent) ? parent.replace(/\.toml$/i, "") : `my-${parent}`;
  const name = freeName(`${base}-variant.toml`, isTaken);
  const titles = rules.value.map(titleOf);
  let number = 1;
  while (titles.includes(`Variant ${number}`)) number++;
  const text = `format = 1\nextends = ${JSON.stringify(baseName(parent))}\ntitle = "Variant ${number}"\n`;
  return { name, text };
}
