// The printed sheet, and every other way to take the result away.

import { Button } from "../controls/button";
import { Check, type Choices, MenuField, TextField } from "../controls/fields";
import type { Question } from "../core/calls";
import type { Extra, Usual } from "../core/types";
import { rule as ruleFile } from "../rule/current";
import { ofSheet, sheet as settings } from "../rule/kept";
import { download } from "../work/download";
import type { SheetPart } from "../work/sheet";
import { files } from "../work/shelf";
import { view } from "../work/view";
import { CELLS, Pages, PaperSettings } from "./pages";
import { fightGrid, given, grid, question } from "./questions";
import { Bar, FightSettings, GridSettings } from "./settings";
import { named, Save, TableTakeAway } from "./take-away";

/** A sheet has these only on request. */
const EXTRA_PARTS: Choices<SheetPart & Extra> = [
  ["rule", "The rule in words"],
  ["example", "A worked example"],
  ["tables", "The rule’s own tables"],
];

const USUAL_PARTS: Choices<SheetPart & Usual> = [
  ["title", "Title"],
  ["legend", "Legend"],
  ["notes", "Notes"],
];

export function PrintTab() {
  const { cells, parts } = settings.value;
  const sheet = sheetQuestion();
  return (
    <>
      <Bar>
        <GridSettings />
        <MenuField
          label="Show"
          {...ofSheet("cells")}
          choices={[...CELLS, ["turn", "A list of Turn numbers"]]}
        />
        <PaperSettings of={ofSheet} />
      </Bar>
      <Pages question={sheet} of={ofSheet} noun="sheet" name={named("sheet")}>
        <PartSettings />
        {parts.includes("example") && <ExampleSettings />}
        <TextField label="Your own title" {...ofSheet("title")} size={20} />
        <TextField label="A line for the footer" {...ofSheet("credit")} size={20} />
        {hasOwnList() && (
          <TextField
            label="Columns of your list to print"
            {...ofSheet("stats")}
            size={20}
            hint="AC, Morale"
          />
        )}
        {hasOwnList() && cells === "turn" && (
          <TextField
            label="Group by"
            {...ofSheet("groupBy")}
            size={20}
            hint="A column of your list"
          />
        )}
        <h2>The table</h2>
        <TableTakeAway table={sheet} name="table" />
        <h2>Everything else</h2>
        <Bar>
          <FightSettings />
        </Bar>
        <OtherFiles />
      </Pages>
    </>
  );
}

function hasOwnList(): boolean {
  return files.value.has(view.value.foes);
}

function sheetQuestion(): Question<"table"> {
  const { cells, title, credit, stats, groupBy, parts, hasOwnText } = settings.value;
  const { exampleLevel, exampleCreature, exampleDice } = settings.value;
  const headings = stats.split(",").flatMap((heading) => given(heading) ?? []);
  const without = USUAL_PARTS.map(([part]) => part).filter((part) => !parts.includes(part));
  const shown = grid();
  return question("table", {
    rules: [view.value.rule],
    cells,
    group_by: hasOwnList() && cells === "turn" ? given(groupBy) : undefined,
    title: given(title),
    credit: given(credit),
    merge: parts.includes("merge"),
    with: EXTRA_PARTS.map(([part]) => part).filter((part) => parts.includes(part)),
    without: hasOwnText ? without : [...without, "rule"],
    ...(parts.includes("example") && {
      example_level: given(exampleLevel),
      example_creature: given(exampleCreature),
      example_dice: given(exampleDice),
    }),
    grid: { ...shown, creatures: { ...shown.creatures, stats: hasOwnList() ? headings : [] } },
  });
}

function ExampleSettings() {
  return (
    <Bar>
      <TextField label="Example’s level" {...ofSheet("exampleLevel")} size={4} />
      <TextField label="Example’s creature" {...ofSheet("exampleCreature")} size={10} />
      <TextField label="Example’s dice" {...ofSheet("exampleDice")} size={8} hint="4, 10" />
    </Bar>
  );
}

function PartSettings() {
  const { value: parts, onChange } = ofSheet("parts");
  const ownText = ofSheet("hasOwnText");
  const include = (part: SheetPart, isWanted: boolean) => {
    const others = parts.filter((other) => other !== part);
    onChange(isWanted ? [...others, part] : others);
  };
  const choices: Choices<SheetPart> = [
    ...USUAL_PARTS,
    ...EXTRA_PARTS,
    ["merge", "Merge what is equal"],
  ];
  return (
    <div class="checks" role="group" aria-label="On the sheet">
      <Check label="The rule’s own text" checked={ownText.value} onCheck={ownText.onChange} />
      {choices.map(([part, label]) => (
        <Check
          key={part}
          label={label}
          checked={parts.includes(part)}
          onCheck={(isWanted) => include(part, isWanted)}
        />
      ))}
    </div>
  );
}

function OtherFiles() {
  const { rule, other } = view.value;
  const file = ruleFile.value;
  return (
    <div class="actions">
      <Button
        text="The rule file"
        icon="download"
        onClick={() => file && download(file.name, file.text)}
      />
      <Save
        label="Every figure"
        question={question("sweep", { rules: [rule], grid: fightGrid() })}
        format="csv"
        name={named("figures.csv")}
      />
      <Save
        label="The whole report"
        question={question("report", { rules: [other, rule], grid: fightGrid() })}
        format="text"
        name={named("report.zip")}
      />
    </div>
  );
}
