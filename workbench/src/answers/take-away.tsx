// Saving an answer as a file, or copying it.

import { signal } from "@preact/signals";

import type { Bytes } from "../bytes";
import { type Choices, Menu } from "../controls/fields";
import { Icon } from "../controls/icon";
import type { Question, Setup } from "../core/calls";
import { call, callForBytes } from "../core/core";
import { Stopped } from "../core/pool";
import { sentenceOf } from "../core/problem";
import { download } from "../work/download";
import { stem } from "../work/file";
import { complain, tell } from "../work/notices";
import { show, type View, view } from "../work/view";
import { pngOf } from "./png";

/** The file being made, if any. It goes on while the designer looks at something else. */
export const making = signal<{ name: string; progress: number; stop: () => void } | undefined>(
  undefined,
);

interface Writing {
  question: Question;
  format: string;
  setup?: Setup;
}

interface SaveProps extends Writing {
  label: string;
  /** What follows the rule's name in the file's, such as `table.csv`. */
  ending: string;
  isPrimary?: boolean;
}

export function Save({ ending, isPrimary = false, ...props }: SaveProps) {
  const name = `${stem(view.value.rule)}-${ending}`;
  const save = async () => {
    const isPng = props.format === "png";
    const bytes = await make(name, isPng ? { ...props, format: "svg" } : props);
    download(name, isPng ? await pngOf(bytes) : bytes);
  };
  return (
    <button
      type="button"
      class={isPrimary ? "primary" : ""}
      onClick={() => void save().catch(report)}
    >
      <Icon name="download" /> {props.label}
    </button>
  );
}

function Copy({ label, text }: { label: string; text: () => Promise<BlobPart> }) {
  const copy = async () => {
    const type = "text/plain";
    const blob = text().then((content) => new Blob([content], { type }));
    // A browser allows a copy only during the click, so it is handed a promise.
    await Promise.all([blob, navigator.clipboard.write([new ClipboardItem({ [type]: blob })])]);
    tell({ text: "Copied." });
  };
  return (
    <button type="button" onClick={() => void copy().catch(report)}>
      <Icon name="copy" /> {label}
    </button>
  );
}

async function make(name: string, { question, format, setup }: Writing): Promise<Bytes> {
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

/** Each site gets the markup that works there. */
export function CopyForForum({ question }: { question: Question }) {
  const { site } = view.value;
  return (
    <span class="joined">
      <Copy label="Copy for a forum" text={() => make("the copy", { question, format: site })} />
      <Menu
        label="The forum"
        value={site}
        choices={SITES}
        onChange={(chosen) => show({ site: chosen })}
      />
    </span>
  );
}

export function TableTakeAway({ table, name }: { table: Question; name: string }) {
  return (
    <div class="actions" role="group" aria-label="Take this table away">
      <CopyForForum question={table} />
      <Copy label="Copy for a spreadsheet" text={() => call({ call: "tabs", question: table })} />
      <Save label="Excel" question={table} format="xlsx" ending={`${name}.xlsx`} />
      <Save label="CSV" question={table} format="csv" ending={`${name}.csv`} />
    </div>
  );
}
