import { Quoting } from "../controls/message";
import { offset, withPlainLines } from "../core/diagnostic";
import type { Mend, Diagnostic } from "../core/types";
import type { WorkFile } from "../work/file";
import { files } from "../work/shelf";
import { changeAll } from "../work/undo";

/** A button for each way to mend a slip in the designer's own files. */
export function Mends({ problem }: { problem: Diagnostic }) {
  const isOwn = ({ edits }: Mend) => edits.every(({ span }) => files.value.has(span.source));
  const mends = problem.mends.filter(isOwn);
  if (mends.length === 0) return null;
  return (
    <span class="mends actions">
      {mends.map((mend) => (
        <button key={mend.label} type="button" onClick={() => apply(mend)}>
          <span>
            <Quoting text={mend.label} />
          </span>
        </button>
      ))}
    </span>
  );
}

function apply({ edits }: Mend): void {
  const mended = new Map<string, WorkFile>();
  // From the end, so that no edit moves the place of the next.
  const lastFirst = edits.toSorted((one, other) => other.span.bytes.start - one.span.bytes.start);
  for (const { span, text } of lastFirst) {
    const file = mended.get(span.source) ?? files.value.get(span.source);
    if (!file) return;
    const [from, to] = [span.bytes.start, span.bytes.end].map((at) => offset(file.text, at));
    const old = withPlainLines(file.text);
    mended.set(file.name, { ...file, text: old.slice(0, from) + text + old.slice(to) });
  }
  changeAll([...mended]);
}
