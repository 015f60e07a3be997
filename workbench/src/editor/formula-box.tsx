import { autocompletion } from "@codemirror/autocomplete";
import { standardKeymap } from "@codemirror/commands";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { useLayoutEffect } from "preact/hooks";

import { completeFormula } from "./complete";
import { formulaLanguage } from "./highlight";
import { useEditor } from "./use-editor";

interface Props {
  label: string;
  text: string;
  hint?: string;
  isWrong?: boolean;
  onType: (text: string) => void;
}

/** A blank in a sentence, which colours and completes a formula. */
export function FormulaBox({ label, text, hint = "", isWrong = false, onType }: Props) {
  const { host, editor } = useEditor<HTMLSpanElement>({
    text,
    onType,
    extensions: () => [
      formulaLanguage,
      autocompletion({ override: [completeFormula], icons: false }),

      keymap.of([{ key: "Enter", run: () => true, shift: () => true }, ...standardKeymap]),
      EditorView.clipboardInputFilter.of((pasted) => pasted.trim().replace(/\s*\n\s*/g, " ")),
      EditorView.lineWrapping,
      placeholder(hint),
    ],
  });
  useLayoutEffect(() => {
    editor.current?.contentDOM.setAttribute("aria-label", label);
    editor.current?.contentDOM.setAttribute("aria-invalid", String(isWrong));
  }, [label, isWrong]);
  return <span class={isWrong ? "formula wrong" : "formula"} ref={host} />;
}
