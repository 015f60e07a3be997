// What a sheet and a booklet share: the paper, the font, the preview and the files.

import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";

import { Button, IconButton } from "../controls/button";
import { chooseFromDisk } from "../controls/chooser";
import { type Choices, MenuField, TextField } from "../controls/fields";
import type { Question, Sparse } from "../core/calls";
import { call } from "../core/core";
import type { Setup } from "../core/types";
import { useReply } from "../core/use-reply";
import { findFont, fonts, keepFont, readFont } from "../work/fonts";
import { complain } from "../work/notices";
import type { SheetControls, SheetSettings } from "../work/sheet";
import { Answer } from "./answer";
import { Picture } from "./picture";
import { CopyAsRichText, CopyForHomebrewery, Save } from "./take-away";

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

export const CELLS: Choices<SheetSettings["cells"]> = [
  ["target", "The roll needed"],
  ["bands", "Every band of the roll"],
  ["percent", "Percentages"],
  ["fraction", "Fractions"],
];

export function PaperSettings({ of }: { of: SheetControls }) {
  const paper = of("paper");
  const isOwnSize = !PAPERS.some(([known]) => known === paper.value);
  return (
    <>
      <MenuField
        label="Paper"
        {...paper}
        choices={[...PAPERS, [isOwnSize ? paper.value : "170x240mm", "Another size"]]}
      />
      {isOwnSize && <TextField label="Size" {...paper} size={10} />}
      <MenuField label="Way up" {...of("orientation")} choices={ORIENTATIONS} />
      <MenuField label="Ink" {...of("ink")} choices={INKS} />
    </>
  );
}

interface PagesProps {
  question: Question;
  of: SheetControls;
  noun: "sheet" | "booklet";
  /** Of its files, but for their endings. */
  name: string;
  /** What goes under the buttons. */
  children: ComponentChildren;
}

/** The pages as they will print, and beside them the ways to take them away. */
export function Pages({ question, of, noun, name, children }: PagesProps) {
  const fontName = of("font").value;
  const font = fontName ? fonts.value.get(fontName) : null;
  useEffect(() => {
    if (font === undefined) void findFont(fontName);
  }, [font, fontName]);

  const plain: Sparse<Setup> = { paper: of("paper").value, style: of("ink").value };
  const orientation = of("orientation").value;
  if (orientation) plain.landscape = orientation === "landscape";
  const setup = { ...plain, font: font?.base64 };
  const preview = useReply(
    { call: "preview", question, setup: { ...setup, whole_page: true } },
    0,
    JSON.stringify([question, plain, font?.stamp]),
  );
  const formats = noun === "sheet" ? ["pdf", "docx", "svg", "png"] : ["pdf", "docx"];
  return (
    <div class="print">
      <Answer asked={{ ...preview, isAwaited: preview.isAwaited || font === undefined }}>
        {(svg) => <Picture title={`A preview of the printed ${noun}`} svg={svg} class="page" />}
      </Answer>
      <div class="stack">
        <h2>The {noun}</h2>
        <div class="actions">
          {formats.map((format) => (
            <Save
              key={format}
              label={format === "docx" ? "Word" : format.toUpperCase()}
              isPrimary={format === "pdf"}
              question={question}
              setup={setup}
              format={format}
              name={`${name}.${format}`}
            />
          ))}
          <CopyAsRichText question={question} />
          <CopyForHomebrewery question={question} />
        </div>
        <FontSetting {...of("font")} isLost={Boolean(fontName) && font === null} />
        {children}
      </div>
    </div>
  );
}

function FontSetting(props: { value: string; onChange: (name: string) => void; isLost: boolean }) {
  const { value: name, onChange, isLost } = props;
  const take = async (file: File) => {
    const font = await readFont(file);
    await call({ call: "vet_font", name: file.name, setup: { font: font.base64 } });
    await keepFont(file.name, font);
    onChange(file.name);
  };
  const choose = () =>
    chooseFromDisk({ accept: ".ttf,.otf,.ttc" }, ([file]) => {
      if (file) take(file).catch(complain);
    });
  return (
    <>
      <div class="actions">
        <Button text={name ? `Your own font: ${name}` : "Your own font…"} onClick={choose} />
        {name && (
          <IconButton icon="remove" label="Use the usual font" onClick={() => onChange("")} />
        )}
      </div>
      {isLost && (
        <p class="banner">This browser does not have “{name}”. Choose that font again to use it.</p>
      )}
    </>
  );
}
