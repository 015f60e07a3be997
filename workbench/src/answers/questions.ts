// Turns what is on show into questions for the core.

import { fromBase64 } from "../bytes";
import type { Grid, Pairs, Question, Shown } from "../core/calls";
import { type Asked, useReply } from "../core/use-reply";
import { withNeeds } from "../work/file";
import { files } from "../work/shelf";
import { view } from "../work/view";

/** A question with the files that it names. */
export function question(command: string, options: Grid & Record<string, unknown>): Question {
  const names = [options.rules, options.rule, options.to, options.bestiary].flat();
  const needed = withNeeds(
    names.filter((name) => typeof name === "string"),
    files.value,
  );
  const contents = needed.map(
    ({ name, text, base64 }) => [name, base64 ? bytesOf(text) : text] as const,
  );
  return { command, files: Object.fromEntries(contents), ...options };
}

export function useAnswer(asked: Question | undefined, delayMs = 0): Asked<Shown> {
  return useReply(asked && { call: "show", question: asked }, delayMs);
}

/** The list of creatures in use, with the designer's corrections. */
export function creatureList(): Grid {
  const list = files.value.get(view.value.foes);
  if (!list) return { bestiary: "classic" };
  return {
    bestiary: list.name,
    column: Object.entries(list.columns ?? {}),
    where: list.where?.[1] ? [list.where] : [],
  };
}

/** The levels and creatures that the bar above the answer sets. */
export function grid(): Grid {
  return { level: given(view.value.levels), ...foes() };
}

/** How many creatures there are and how long the fight lasts, for the answers that ask. */
export function fight(): Grid {
  return {
    count: hasOwnNumbers() ? undefined : given(view.value.count),
    fight: given(view.value.fight),
  };
}

/** Whether each creature's number appearing comes from its list. */
export function hasOwnNumbers(): boolean {
  return Boolean(files.value.get(view.value.foes)?.columns?.count);
}

/** A table of one rule may also list the rows that the rule itself has. */
export function tableGrid(): Grid {
  return view.value.foes === "rows" ? { ...grid(), bestiary: undefined } : grid();
}

/** One cell of a grid, from its value along each axis. */
export function oneCell(whole: Grid, place: Pairs): Grid {
  const cell = { ...whole };
  for (const [axis, value] of place) {
    if (axis === "creature") cell.creature = [value];
    else if (isStandard(axis)) cell[axis] = value;
    else cell.set = [...(cell.set ?? []), [axis, value]];
  }
  return cell;
}

/** An empty box leaves the choice to the core. */
export function given(text: string): string | undefined {
  return text.trim() || undefined;
}

function foes(): Grid {
  const { foes, hd, turn } = view.value;
  if (foes === "hd") return { hd: given(hd) };
  if (foes === "turn") return { turn: given(turn), hd: "1" };
  return creatureList();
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
