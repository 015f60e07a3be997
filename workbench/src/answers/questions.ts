// Turns what is on show into questions for the core.

import { fromBase64 } from "../bytes";
import type { CommandName, Fields, Grid, Pairs, Question, ShownOf, Sparse } from "../core/calls";
import type { BestiaryChoice } from "../core/types";
import { type Asked, useReply } from "../core/use-reply";
import { foes } from "../rule/profile";
import { withNeeds } from "../work/file";
import { scope } from "../work/scope-on-show";
import { files } from "../work/shelf";
import { view } from "../work/view";

type Creatures = Sparse<BestiaryChoice>;

/** The fields in which a question may name a file. */
interface Naming {
  rules?: string[];
  rule?: string;
  to?: string | null;
  grid?: Grid;
  creatures?: Creatures;
}

/** Exact where it can be, which is quickest. */
export const QUICKEST = { engine: "quickest" } as const;

/** A question with the files that it names. */
export function question<Name extends CommandName>(
  command: Name,
  fields: NoInfer<Fields<Name>>,
): Question<Name> {
  const { rules = [], rule, to, grid, creatures = grid?.creatures } = fields as Naming;
  const names = [...rules, rule, to, creatures?.bestiary].flatMap((name) => name ?? []);
  const contents = withNeeds(names, files.value).map(
    ({ name, text, base64 }) => [name, base64 ? bytesOf(text) : text] as const,
  );
  return { ...fields, command, files: Object.fromEntries(contents) };
}

export function useAnswer<Name extends CommandName>(
  asked: Question<Name> | undefined,
  delayMs = 0,
): Asked<ShownOf<Name>> {
  const request = asked && ({ call: "show", question: asked as Question } as const);
  return useReply(request, delayMs) as Asked<ShownOf<Name>>;
}

/** The list of creatures in use, with the designer's corrections. */
export function creatureList(name = foes.value): Creatures {
  const list = files.value.get(name);
  if (!list) return { bestiary: "classic" };
  return {
    bestiary: list.name,
    column: Object.entries(list.columns ?? {}),
    where: list.where?.[1] ? [list.where] : [],
  };
}

/** The creatures that have names: the rule's own rows if they are chosen, and else a list. */
export function namedCreatures(): Creatures {
  return foes.value === "rows" ? { own_rows_of: view.value.rule } : creatureList();
}

/** The levels and creatures that the bar above the answer sets, and how many there are. */
export function grid(): Grid {
  const { levels, count, hd, turn } = scope.value;
  const common = { level: given(levels), count: hasOwnNumbers() ? undefined : given(count) };
  if (foes.value === "hd") return { ...common, hd: given(hd) };
  if (foes.value === "turn") return { ...common, turn: given(turn), hd: "1" };
  return { ...common, creatures: namedCreatures() };
}

/** The same, for the answers that heed the length of a fight. */
export function fightGrid(): Grid {
  return { ...grid(), fight: given(scope.value.fight) };
}

/** Whether each creature's number appearing comes from its list. */
export function hasOwnNumbers(): boolean {
  return Boolean(files.value.get(foes.value)?.columns?.count);
}

/** A part of a grid, from its value along some axes. */
export function narrowed(whole: Grid, place: Pairs): Grid {
  const part = { ...whole };
  for (const [axis, value] of place) {
    if (axis === "creature") part.creatures = { ...part.creatures, creature: [value] };
    else if (axis === "count" && hasOwnNumbers()) continue;
    else if (isStandard(axis)) part[axis] = value;
    else part.set = [...(part.set ?? []), [axis, value]];
  }
  return part;
}

/** An empty box leaves the choice to the core. */
export function given(text: string): string | undefined {
  return text.trim() || undefined;
}

function isStandard(
  axis: string,
): axis is "level" | "hd" | "turn" | "specials" | "count" | "fight" {
  return ["level", "hd", "turn", "specials", "count", "fight"].includes(axis);
}

/** The core says what is wrong with a file that is not what it claims to be. */
function bytesOf(base64: string): number[] {
  try {
    return Array.from(fromBase64(base64));
  } catch {
    return [];
  }
}
