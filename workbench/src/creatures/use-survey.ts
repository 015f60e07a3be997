import { grid, namedCreatures, question, useAnswer } from "../answers/questions";
import { asChoices, type Choices } from "../controls/fields";
import type { ShownOf } from "../core/calls";
import type { Asked } from "../core/use-reply";
import { view } from "../work/view";

/** How the rule being written reads the creatures in use. */
export function useSurvey(creatures = namedCreatures()): Asked<ShownOf<"survey">> {
  return useAnswer(question("survey", { rules: [view.value.rule], creatures }));
}

/** Whether another rule cannot meet the creatures that this one can. */
export function useIsStranger(other: string, isWorthAsking: boolean): boolean {
  const { rule } = view.value;
  const { creatures } = grid();
  const useIsUsable = (rules: string[]) => {
    const survey =
      creatures && isWorthAsking ? question("survey", { rules, creatures }) : undefined;
    const { reply, problem, isFresh } = useAnswer(survey);
    return isFresh ? reply?.survey.usable : problem && false;
  };
  const [alone, together] = [useIsUsable([rule]), useIsUsable([rule, other])];
  return alone === true && together === false;
}

/** What tables call each of them, once that is known. */
export function useCreatureLabels(): string[] | undefined {
  const { reply, problem } = useSurvey();
  return reply?.survey.creatures.map(({ label }) => label) ?? (problem && []);
}

/** As many as a menu can offer. */
export function creatureChoices(labels: readonly string[]): Choices {
  return asChoices(labels.slice(0, 1000));
}

export function useCreatureNames(): string[] {
  return useSurvey().reply?.survey.creatures.map(({ name }) => name) ?? [];
}
