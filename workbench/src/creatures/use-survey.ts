import { creatureList, question, useAnswer } from "../answers/questions";
import type { Shown } from "../core/calls";
import type { Asked } from "../core/use-reply";
import { view } from "../work/view";

/** The `data` of a survey's answer. See src/door/survey.rs. */
export interface Surveyed {
  headings: string[];
  fields: { name: string; about: string | null; heading: string | null }[];
  row_noun: string;
  creatures: {
    row: number;
    name: string;
    label: string;
    hd: string | null;
    values: Record<string, string>;
  }[];
  skipped: { row: number; name: string | null; cause: string }[];
}

/** How the list of creatures in use is read. */
export function useSurvey(): Asked<Shown> {
  const { rule, other } = view.value;
  return useAnswer(question("survey", { rules: [rule, other], ...creatureList() }));
}

/** What tables call each of its creatures, once that is known. */
export function useCreatureLabels(): string[] | undefined {
  const { reply, problem } = useSurvey();
  const labels = (reply?.data as Surveyed | undefined)?.creatures.map(({ label }) => label);
  return labels ?? (problem && []);
}
