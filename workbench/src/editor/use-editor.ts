import { Annotation, EditorState, type Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { useLayoutEffect, useRef } from "preact/hooks";

import { withPlainLines } from "../core/diagnostic";
import { colours } from "./highlight";

/** Marks a change that came from outside, which must not be reported back. */
const fromOutside = Annotation.define<boolean>();

interface Editor {
  text: string;
  onType?: (text: string) => void;
  /** Read once, when the editor is made. */
  extensions: () => Extension;
}

/** A CodeMirror editor that follows `text`. Undo is the workbench's, so it has none of its own. */
export function useEditor<Host extends HTMLElement>({ text, onType, extensions }: Editor) {
  const host = useRef<Host>(null);
  const editor = useRef<EditorView | null>(null);
  const report = useRef(onType);
  report.current = onType;

  useLayoutEffect(() => {
    const listener = EditorView.updateListener.of((update) => {
      const isTyped = update.transactions.some((change) => !change.annotation(fromOutside));
      if (update.docChanged && isTyped) report.current?.(update.state.doc.toString());
    });
    const state = EditorState.create({ doc: text, extensions: [colours, listener, extensions()] });
    const made = new EditorView({ state, parent: host.current ?? undefined });
    editor.current = made;
    return () => made.destroy();
  }, []);

  useLayoutEffect(() => {
    if (editor.current) replaceText(editor.current, text);
  }, [text]);

  return { host, editor };
}

/** Replaces only what differs, and leaves the cursor there, as an undo should. */
function replaceText(editor: EditorView, text: string): void {
  const old = editor.state.doc.toString();
  const next = withPlainLines(text);
  if (old === next) return;
  const shorter = Math.min(old.length, next.length);
  let start = 0;
  while (start < shorter && old[start] === next[start]) start++;
  let tail = 0;
  while (tail < shorter - start && old.at(-1 - tail) === next.at(-1 - tail)) tail++;
  editor.dispatch({
    changes: { from: start, to: old.length - tail, insert: next.slice(start, next.length - tail) },
    selection: { anchor: next.length - tail },
    scrollIntoView: editor.hasFocus,
    annotations: fromOutside.of(true),
  });
}
