import { Quoting } from "../controls/message";
import { offset, withPlainLines } from "../core/diagnostic";
import type { Diagnostic, Mend, Replacement } from "../core/types";
import type { WorkFile } from "../work/file";
import { files } from "../work/shelf";
import { changeAll } from "../work/undo";

/** A button for each way to mend a slip in the designer's own files. */
export function Mends({ problem }: { problem: Diagnostic }) {
  const isOwn = ({ edits }: Mend) => edits.every(({ span }) => files.value.has(span.source));
  return <MendButtons mends={problem.mends.filter(isOwn)} onMend={mendFiles} />;
}

export function MendButtons({ mends, onMend }: { mends: Mend[]; onMend: (mend: Mend) => void }) {
  if (mends.length === 0) return null;
  return (
    <span class="mends actions">
      {mends.map((mend) => (
        <button key={mend.label} type="button" onClick={() => onMend(mend)}>
          <span>
            <Quoting text={mend.label} />
          </span>
        </button>
      ))}
    </span>
  );
}

export function replaced(old: string, { span: { bytes }, text }: Replacement): string {
  const plain = withPlainLines(old);
  return plain.slice(0, offset(old, bytes.start)) + text + plain.slice(offset(old, bytes.end));
}

function mendFiles({ edits }: Mend): void {
  const mended = new Map<string, WorkFile>();
  for (const edit of edits) {
    const file = mended.get(edit.span.source) ?? files.value.get(edit.span.source);
    if (!file) return;
    mended.set(file.name, { ...file, text: replaced(file.text, edit) });
  }
  changeAll([...mended]);
}
