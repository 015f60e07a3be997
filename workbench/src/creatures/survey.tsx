// Which columns and rows of a list were read, with the means to correct that.

import { Answer } from "../answers/answer";
import { Figures } from "../answers/figures";
import { creatureList } from "../answers/questions";
import { asChoices, Field, Menu, MenuField, TextField } from "../controls/fields";
import { Message, Quoting } from "../controls/message";
import type { Entry, SurveyAnswer as Surveyed } from "../core/types";
import { spoken } from "../rule/blanks";
import type { WorkFile } from "../work/file";
import { amend } from "../work/undo";
import { useSurvey } from "./use-survey";

const MOST_LISTED = 200;

const FIELD_NAMES = new Map([
  ["hd", "Hit Dice"],
  ["specials", "Asterisks"],
  ["turn", "Turn number"],
  ["count", "Number appearing"],
  ["cr", "Challenge rating"],
  ["hp", "Hit points"],
]);

const fieldName = (name: string) => FIELD_NAMES.get(name) ?? spoken(name);

export function Survey({ list }: { list: WorkFile | undefined }) {
  const asked = useSurvey(creatureList(list?.name ?? "classic"));
  return (
    <Answer asked={asked}>
      {({ survey, messages }) => (
        <>
          {list && survey.headings.length > 0 && <Corrections list={list} survey={survey} />}
          <div class="caveats">
            {messages
              .filter((message) => message.kind !== "warning")
              .map((message, at) => (
                <Message key={at} problem={message} />
              ))}
          </div>
          {survey.skipped.length > 0 && <Skipped survey={survey} />}
          {survey.creatures.length > 0 && <Read survey={survey} isOwn={list !== undefined} />}
        </>
      )}
    </Answer>
  );
}

function Corrections({ list, survey }: { list: WorkFile; survey: Surveyed }) {
  const headings = asChoices([...new Set(survey.headings.filter(Boolean))]);
  const correct = (field: string, heading: string) =>
    amend(list.name, { columns: { ...list.columns, [field]: heading } });
  const [filtered = "", wanted = ""] = list.where ?? [];
  const filter = (heading: string, value: string) =>
    amend(list.name, { where: heading ? [heading, value] : undefined }, "filter");
  return (
    <section class="part">
      <h2>Columns</h2>
      <div class="corrections">
        {survey.fields.map(({ name, heading }) => (
          <Field key={name} label={fieldName(name)}>
            <Menu
              label={`Column for ${fieldName(name)}`}
              value={list.columns?.[name] ?? heading ?? ""}
              choices={[["", "Not read"], ...headings]}
              onChange={(chosen) => correct(name, chosen)}
            />
          </Field>
        ))}
      </div>
      <div class="corrections">
        <MenuField
          label="Only rows where"
          value={filtered}
          choices={[["", "Every row"], ...headings]}
          onChange={(heading) => filter(heading, wanted)}
        />
        {filtered && (
          <TextField
            label="is"
            hint="undead"
            size={20}
            value={wanted}
            onChange={(typed) => filter(filtered, typed)}
          />
        )}
      </div>
    </section>
  );
}

function Skipped({ survey: { skipped, row_noun } }: { survey: Surveyed }) {
  return (
    <section class="part caveats">
      <h2>
        Not read <small>{skipped.length}</small>
      </h2>
      {skipped.slice(0, MOST_LISTED).map(({ row, name, cause }, at) => (
        <p key={at} class="warning">
          <b>
            {spoken(row_noun)} {row}
            {name && `, ${name}`}:
          </b>{" "}
          <Quoting text={cause} />
        </p>
      ))}
    </section>
  );
}

function Read({ survey, isOwn }: { survey: Surveyed; isOwn: boolean }) {
  const listed = survey.creatures.slice(0, MOST_LISTED);
  const fields = [...new Set(listed.flatMap(({ values }) => Object.keys(values)))];
  const entry = (text: string): Entry => ({ text, tone: "plain" });
  const header = [spoken(survey.row_noun), "Name", "HD", ...fields.map(fieldName)];
  if (listed.some(({ assumed }) => assumed.length > 0)) header.push("Assumed");
  const rows = listed.map(({ row, name, hd, values, assumed }) =>
    [String(row), name, hd ?? "", ...fields.map((field) => values[field] ?? ""), assumed.join("; ")]
      .slice(0, header.length)
      .map(entry),
  );
  return (
    <section class="part">
      <h2>
        {isOwn ? "Read" : "The classic undead"} <small>{survey.creatures.length}</small>
      </h2>
      <Figures table={{ caption: "", spanner: "", header, labels: header.length, rows }} />
      {listed.length < survey.creatures.length && (
        <p class="hint">These are the first {MOST_LISTED}.</p>
      )}
    </section>
  );
}
