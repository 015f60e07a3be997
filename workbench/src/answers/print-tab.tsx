// The printed sheet, and every other way to take the result away.

import { Check, type Choices, MenuField, TextField } from "../controls/fields";
import { Icon } from "../controls/icon";
import type { Sparse } from "../core/calls";
import type { Extra, Setup, Usual } from "../core/types";
import { useReply } from "../core/use-reply";
import { rule as ruleFile } from "../rule/current";
import { ofSheet, sheet as settings } from "../rule/kept";
import { download } from "../work/download";
import type { SheetPart, SheetSettings } from "../work/sheet";
import { files } from "../work/shelf";
import { view } from "../work/view";
import { Answer } from "./answer";
import { Picture } from "./picture";
import { fightGrid, given, grid, question } from "./questions";
import { Bar, FightSettings, GridSettings } from "./settings";
import { named, Save, TableTakeAway } from "./take-away";

const PAPERS: Choices = [
  ["a4", "A4"],
  ["a5", "A5"],
  ["letter", "Letter"],
  ["half-letter", "Half letter"],
  ["6x9in", "6 × 9 in"],
];

const ORIENTATIONS: Choices<SheetSettings["orientation"]> = [
  ["", "As it fits"],
  ["portrait", "Portrait"],
  ["landscape", "Landscape"],
];

const INKS: Choices<SheetSettings["ink"]> = [
  ["colour", "Colour"],
  ["grey", "Greys"],
  ["one-colour", "Black only"],
];

const CELLS: Choices<SheetSettings["cells"]> = [
  ["target", "The roll needed"],
  ["bands", "Every band of the roll"],
  ["percent", "Percentages"],
  ["fraction", "Fractions"],
];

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
  const { rule } = view.value;
  const { cells, title, credit, stats, paper, orientation, ink, parts } = settings.value;
  const hasOwnList = files.value.has(view.value.foes);
  const headings = stats.split(",").flatMap((heading) => given(heading) ?? []);
  const shown = grid();
  const sheet = question("table", {
    rules: [rule],
    cells,
    title: given(title),
    credit: given(credit),
    merge: parts.includes("merge"),
    with: EXTRA_PARTS.map(([part]) => part).filter((part) => parts.includes(part)),
    without: USUAL_PARTS.map(([part]) => part).filter((part) => !parts.includes(part)),
    grid: { ...shown, creatures: { ...shown.creatures, stats: hasOwnList ? headings : [] } },
  });
  const setup: Sparse<Setup> = { paper, style: ink };
  if (orientation) setup.landscape = orientation === "landscape";
  const preview = useReply({
    call: "preview",
    question: sheet,
    setup: { ...setup, whole_page: true },
  });
  return (
    <>
      <Bar>
        <GridSettings />
        <MenuField label="Show" {...ofSheet("cells")} choices={CELLS} />
        <PaperSettings />
      </Bar>
      <div class="print">
        <Answer asked={preview}>
          {(svg) => <Picture title="A preview of the printed sheet" svg={svg} class="page" />}
        </Answer>
        <div class="stack">
          <h2>The sheet</h2>
          <div class="actions">
            {["pdf", "svg", "png"].map((format) => (
              <Save
                key={format}
                label={format.toUpperCase()}
                isPrimary={format === "pdf"}
                question={sheet}
                setup={setup}
                format={format}
                name={named(`sheet.${format}`)}
              />
            ))}
          </div>
          <PartSettings />
          <TextField label="Your own title" {...ofSheet("title")} size={20} />
          <TextField label="A line for the footer" {...ofSheet("credit")} size={20} />
          {hasOwnList && (
            <TextField
              label="Columns of your list to print"
              {...ofSheet("stats")}
              size={20}
              hint="AC, Morale"
            />
          )}
          <h2>The table</h2>
          <TableTakeAway table={sheet} name="table" />
          <h2>Everything else</h2>
          <Bar>
            <FightSettings />
          </Bar>
          <OtherFiles />
        </div>
      </div>
    </>
  );
}

function PaperSettings() {
  const isOwnSize = !PAPERS.some(([paper]) => paper === settings.value.paper);
  return (
    <>
      <MenuField
        label="Paper"
        {...ofSheet("paper")}
        choices={[...PAPERS, [isOwnSize ? settings.value.paper : "170x240mm", "Another size"]]}
      />
      {isOwnSize && <TextField label="Size" {...ofSheet("paper")} size={10} />}
      <MenuField label="Way up" {...ofSheet("orientation")} choices={ORIENTATIONS} />
      <MenuField label="Ink" {...ofSheet("ink")} choices={INKS} />
    </>
  );
}

function PartSettings() {
  const { value: parts, onChange } = ofSheet("parts");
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
      <button type="button" onClick={() => file && download(file.name, file.text)}>
        <Icon name="download" /> The rule file
      </button>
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
