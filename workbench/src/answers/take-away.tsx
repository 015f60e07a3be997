// Saving an answer as a file, or copying it.

import { signal } from "@preact/signals";

import type { Bytes } from "../bytes";
import { Button } from "../controls/button";
import { copy } from "../controls/clipboard";
import { type Choices, Menu } from "../controls/fields";
import type { Question, Sparse } from "../core/calls";
import { call, callForBytes } from "../core/core";
import { sentenceOf } from "../core/diagnostic";
import { Stopped } from "../core/pool";
import type { Setup } from "../core/types";
import { download } from "../work/download";
import { stem } from "../work/file";
import { titleOf } from "../work/lists";
import { complain, tell } from "../work/notices";
import { files } from "../work/shelf";
import { ofView, type View, view } from "../work/view";
import { pngOf } from "./png";

/** The file being made, if any. It goes on while the designer looks at something else. */
export const making = signal<{ name: string; progress: number; stop: () => void } | undefined>(
  undefined,
);

interface Writing {
  question: Question;
  format: string;
  setup?: Sparse<Setup>;
}

const MOST_WORDS_IN_A_NAME = 6;

interface SaveProps extends Writing {
  label: string;
  name: string;
  isPrimary?: boolean;
}

/** A file's name, after the title of the rule being written: `turning-on-2d6-table.csv`. */
export function named(ending: string): string {
  const rule = files.value.get(view.value.rule);
  const words = rule && titleOf(rule).match(/[\p{L}\p{M}\p{N}]{1,20}/gu);
  const name = words?.slice(0, MOST_WORDS_IN_A_NAME).join("-").toLowerCase();
  return `${name ?? stem(view.value.rule)}-${ending}`;
}

export function Save({ label, name, isPrimary = false, ...writing }: SaveProps) {
  const save = async () => {
    const isPng = writing.format === "png";
    const bytes = await make(name, isPng ? { ...writing, format: "svg" } : writing);
    download(name, isPng ? await pngOf(bytes) : bytes);
  };
  return (
    <Button
      text={label}
      icon="download"
      class={isPrimary ? "primary" : ""}
      onClick={() => void save().catch(report)}
    />
  );
}

function Copy(props: { label: string; text: () => Promise<string>; html?: () => Promise<string> }) {
  return (
    <Button
      text={props.label}
      icon="copy"
      onClick={() => void copy(props.text(), props.html?.()).catch(report)}
    />
  );
}

async function make(name: string, { question, format, setup = {} }: Writing): Promise<Bytes> {
  const controller = new AbortController();
  const stop = () => controller.abort();
  const onProgress = (done: number, total: number) => {
    if (!controller.signal.aborted) making.value = { name, progress: done / total, stop };
  };
  onProgress(0, 1);
  try {
    const request = { call: "write", question, format, setup } as const;
    const { reply, bytes } = await callForBytes(request, { signal: controller.signal, onProgress });
    for (const warning of reply.filter((message) => message.kind === "warning")) {
      tell({ text: sentenceOf(warning) });
    }
    return bytes;
  } finally {
    if (making.value?.stop === stop) making.value = undefined;
  }
}

async function written(question: Question, format: string): Promise<string> {
  return new TextDecoder().decode(await make("the copy", { question, format }));
}

function report(error: unknown): void {
  if (!(error instanceof Stopped)) complain(error);
}

const SITES: Choices<View["site"]> = [
  ["markdown", "Markdown"],
  ["bbcode", "BBCode"],
  ["discord", "Discord"],
  ["discourse", "Discourse"],
  ["phpbb", "phpBB"],
  ["reddit", "Reddit"],
  ["smf", "SMF"],
  ["xenforo", "XenForo"],
  ["text", "Plain text"],
];

/** Some answers, one after another. Each site gets the markup that works there. */
export function CopyForForum({ questions }: { questions: Question[] }) {
  const post = async () => {
    const parts = await Promise.all(questions.map((one) => written(one, view.value.site)));
    return parts.join("\n");
  };
  return (
    <span class="joined">
      <Copy label="Copy for a forum" text={post} />
      <Menu label="The forum" {...ofView("site")} choices={SITES} />
    </span>
  );
}

/** For a word processor, a blog's editor or an email. */
export function CopyAsRichText({ question }: { question: Question }) {
  return (
    <Copy
      label="Copy as rich text"
      text={() => written(question, "text")}
      html={() => written(question, "html")}
    />
  );
}

export function CopyForHomebrewery({ question }: { question: Question }) {
  return <Copy label="Copy for The Homebrewery" text={() => written(question, "homebrewery")} />;
}

interface TableProps {
  table: Question<"table">;
  /** What a forum gets, if not the table alone. */
  post?: Question[];
  name: string;
}

export function TableTakeAway({ table, post = [table], name }: TableProps) {
  return (
    <div class="actions" role="group" aria-label="Take this table away">
      <CopyForForum questions={post} />
      <Copy label="Copy for a spreadsheet" text={() => call({ call: "tabs", question: table })} />
      <Save label="Excel" question={table} format="xlsx" name={named(`${name}.xlsx`)} />
      <Save label="CSV" question={table} format="csv" name={named(`${name}.csv`)} />
    </div>
  );
}
