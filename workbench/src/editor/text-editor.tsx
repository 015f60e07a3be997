import { autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { type Diagnostic as Underline, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { useEffect } from "preact/hooks";

import { offset, sentenceOf } from "../core/diagnostic";
import type { Diagnostic } from "../core/types";
import { completeFile } from "./complete";
import { ruleLanguage } from "./highlight";
import { useEditor } from "./use-editor";

interface Props {
  label: string;
  text: string;
  /** Those of this very text. */
  problems?: readonly Diagnostic[];
  /** Without this, the text can only be read. */
  onType?: (text: string) => void;
}

export function TextEditor({ label, text, problems, onType }: Props) {
  const { host, editor } = useEditor<HTMLDivElement>({
    text,
    onType,
    extensions: () => [
      ruleLanguage,
      lineNumbers(),
      bracketMatching(),
      onType ? highlightActiveLine() : EditorState.readOnly.of(true),
      autocompletion({ override: [completeFile], icons: false }),
      keymap.of([...defaultKeymap, ...lintKeymap]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label }),
    ],
  });
  useEffect(() => {
    if (!problems) return;
    const underlines = problems.flatMap((problem) => underline(problem, text));
    editor.current?.dispatch(setDiagnostics(editor.current.state, underlines));
  }, [problems]);
  return <div class="text-editor" ref={host} />;
}

function underline(problem: Diagnostic, text: string): Underline[] {
  if (!problem.span) return [];
  const from = offset(text, problem.span.bytes.start);
  const to = offset(text, problem.span.bytes.end);
  const severity = problem.kind === "error" ? "error" : "warning";
  return [{ from, to, severity, message: sentenceOf(problem) }];
}
