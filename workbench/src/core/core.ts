// The page's one way to the Rust core.

import type { Bytes } from "../bytes";
import type { ReplyTo, Request } from "./calls";
import { compileCore } from "./module";
import { Crash, Pool, type Watch } from "./pool";
import { Refusal } from "./diagnostic";
import type { Diagnostic } from "./types";
import { topicOf, Workers } from "./workers";

const module = compileCore();

/** Reads and edits text, which is always quick, and so never waits behind a question. */
const editor = new Pool(module, 1);
const study = new Workers(module);

const QUICK_CALLS: readonly Request["call"][] = [
  "form",
  "edit",
  "edit_variant",
  "changes",
  "family",
  "profile",
  "split",
  "find_table",
  "read_table",
  "decode",
  "vet_font",
];

export async function call<C extends Request>(request: C, watch?: Watch): Promise<ReplyTo<C>> {
  return (await callForBytes(request, watch)).reply;
}

export async function callForBytes<C extends Request>(
  request: C,
  watch?: Watch,
): Promise<{ reply: ReplyTo<C>; bytes: Bytes }> {
  const json = JSON.stringify(request, wellFormed);
  const run = QUICK_CALLS.includes(request.call)
    ? // A keystroke must not go down with its worker, so a new one gets a second try.
      editor.run({ call: json }, watch).catch(() => editor.run({ call: json }, watch))
    : study.run(json, topicOf(request), watch);
  const delivery = await run.catch((error: unknown) => {
    if (!(error instanceof Crash)) throw error;
    throw new Error(
      `The calculation broke down, and the calculator has been restarted. Your work is safe. (${error.message})`,
    );
  });
  const result = JSON.parse(delivery.reply) as { Ok: { reply: ReplyTo<C> } } | { Err: Diagnostic };
  if ("Err" in result) throw new Refusal(result.Err);
  return { reply: result.Ok.reply, bytes: delivery.attachment };
}

/** Half of a surrogate pair is a string to JavaScript, but not to Rust. */
function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\uFFFD") : value;
}
