// The printed sheet, and every other way to take the result away.

import { Check, type Choices, MenuSetting, TextSetting } from "../controls/fields";
import { Icon } from "../controls/icon";
import type { Question, Setup } from "../core/calls";
import { useReply } from "../core/use-reply";
import { rule as ruleFile } from "../rule/current";
import { download } from "../work/download";
import { files } from "../work/shelf";
import { show, view } from "../work/view";
import { Answer } from "./answer";
import { Picture } from "./picture";
import { given, grid, question, tableGrid } from "./questions";
import { Bar, GridSettings } from "./settings";
import { Save, TableTakeAway } from "./take-away";

const PAPERS: Choices = [
  ["a4", "A4"],
  ["a5", "A5"],
  ["letter", "Letter"],
  ["half-letter", "Half letter"],
  ["6x9in", "6 × 9 in"],
];

const ORIENTATIONS: Choices = [
  ["", "As it fits"],
  ["portrait", "Portrait"],
  ["landscape", "Landscape"],
];

const INKS: Choices = [
  ["colour", "Colour"],
  ["grey", "Greys"],
  ["one-colour", "Black only"],
];

const CELLS: Choices = [
  ["target", "The roll needed"],
  ["bands", "Every band of the roll"],
  ["percent", "Percentages"],
  ["fraction", "Fractions"],
];

/** A sheet has these only on request. */
const EXTRA_PARTS: Choices = [
  ["rule", "The rule in words"],
  ["example", "A worked example"],
  ["tables", "The rule’s own tables"],
];

const USUAL_PARTS: Choices = [
  ["title", "Title"],
  ["legend", "Legend"],
  ["notes", "Notes"],
];

export function PrintTab() {
  const { rule, cells, title, credit, paper, orientation, ink } = view.value;
  const parts = view.value.parts.split(" ");
  const hasOwnList = files.value.has(view.value.foes);
  const sheet = question("table", {
    rules: [rule],
    cells,
    title: given(title),
    credit: given(credit),
    stats: hasOwnList ? view.value.stats.split(",").flatMap((heading) => given(heading) ?? []) : [],
    merge: parts.includes("merge"),
    with: EXTRA_PARTS.map(([part]) => part).filter((part) => parts.includes(part)),
    without: USUAL_PARTS.map(([part]) => part).filter((part) => !parts.includes(part)),
    ...tableGrid(),
  });
  const setup: Setup = { paper, style: ink };
  if (orientation) setup.landscape = orientation === "landscape";
  const preview = useReply({
    call: "preview",
    question: sheet,
    setup: { ...setup, whole_page: true },
  });
  return (
    <>
      <Bar>
        <GridSettings offersOwnRows />
        <MenuSetting label="Show" of="cells" choices={CELLS} />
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
                ending={`sheet.${format}`}
              />
            ))}
          </div>
          <PartSettings parts={parts} />
          <TextSetting label="Your own title" of="title" size={20} />
          <TextSetting label="A line for the footer" of="credit" size={20} />
          {hasOwnList && (
            <TextSetting
              label="Columns of your list to print"
              of="stats"
              size={20}
              hint="AC, Morale"
            />
          )}
          <h2>The table</h2>
          <TableTakeAway table={sheet} name="table" />
          <h2>Everything else</h2>
          <OtherFiles />
        </div>
      </div>
    </>
  );
}

function PaperSettings() {
  const isOwnSize = !PAPERS.some(([paper]) => paper === view.value.paper);
  return (
    <>
      <MenuSetting
        label="Paper"
        of="paper"
        choices={[...PAPERS, [isOwnSize ? view.value.paper : "170x240mm", "Another size"]]}
      />
      {isOwnSize && <TextSetting label="Size" of="paper" size={10} />}
      <MenuSetting label="Way up" of="orientation" choices={ORIENTATIONS} />
      <MenuSetting label="Ink" of="ink" choices={INKS} />
    </>
  );
}

function PartSettings({ parts }: { parts: string[] }) {
  const include = (part: string, isWanted: boolean) => {
    const others = parts.filter((other) => other !== part);
    show({ parts: (isWanted ? [...others, part] : others).join(" ") });
  };
  const choices: Choices = [...USUAL_PARTS, ...EXTRA_PARTS, ["merge", "Merge what is equal"]];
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
  const of = (command: string, rules: string[]): Question =>
    question(command, { rules, ...grid() });
  return (
    <div class="actions">
      <button type="button" onClick={() => file && download(file.name, file.text)}>
        <Icon name="download" /> The rule file
      </button>
      <Save label="Every figure" question={of("sweep", [rule])} format="csv" ending="figures.csv" />
      <Save
        label="The whole report"
        question={of("report", [other, rule])}
        format="text"
        ending="report.zip"
      />
    </div>
  );
}
