// Version 1 kept a sheet's settings and a goal in its view, where every value was a string. Its
// files are read as they stand.

import * as v from "valibot";

import type { WorkFile } from "./file";
import { goalSchema, USUAL_GOAL } from "./goal";
import { fromJsonText, isRecord, listOf } from "./schema";
import { sheetSchema, USUAL_SHEET } from "./sheet";
import { readView, type View } from "./view";

export interface Upgraded {
  view: View;
  /** What now belongs to the rule on show. A part that was never touched is left out. */
  ofRule: Pick<WorkFile, "sheet" | "goal">;
}

export function upgradeView(value: unknown): Upgraded {
  const old = isRecord(value) ? value : {};
  const parts = typeof old.parts === "string" ? old.parts.split(" ").filter(Boolean) : undefined;
  const sheet = v.parse(sheetSchema, { ...old, parts });
  const view = readView({ ...old, held: fromJsonText(old.held), seed: Number(old.seed) });
  const goal = v.parse(goalSchema, {
    kind: old.goal,
    aim: old.aim,
    chances: typedChances(old.typed, view.metric),
    vary: fromJsonText(old.vary),
  });
  const ofRule: Upgraded["ofRule"] = {};
  if (JSON.stringify(sheet) !== JSON.stringify(USUAL_SHEET)) ofRule.sheet = sheet;
  if (JSON.stringify(goal) !== JSON.stringify(USUAL_GOAL) || old.tab === "tune") {
    ofRule.goal = { ...goal, to: view.other, metric: view.metric };
  }
  return { view, ofRule };
}

/** They were a grid, with levels along the top and what the rows go by in the corner. */
function typedChances(json: unknown, metric: string): unknown[] {
  const [[by, ...levels] = [], ...rows] = v.parse(listOf(v.array(v.string())), fromJsonText(json));
  const chances = rows.flatMap(([row, ...entries]) =>
    entries.map((percent, at) => ({ metric, by, row, level: levels[at], percent })),
  );
  return chances.filter(({ percent }) => percent.trim() !== "");
}
