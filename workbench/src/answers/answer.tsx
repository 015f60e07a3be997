import type { ComponentChildren } from "preact";

import { Button } from "../controls/button";
import { keepingFocus } from "../controls/focus";
import { Message } from "../controls/message";
import type { Diagnostic, ShownProse } from "../core/types";
import type { Asked } from "../core/use-reply";
import { Mends } from "../rule/mends";
import { view } from "../work/view";
import { Blocks } from "./blocks";

interface Props<Reply> {
  asked: Asked<Reply>;
  /** For one of several answers on show, which leaves it to the first to say what is wrong. */
  isQuiet?: boolean;
  children: (reply: Reply) => ComponentChildren;
}

/** The last good answer, with whatever stands between it and a fresh one. */
export function Answer<Reply>({ asked, isQuiet = false, children }: Props<Reply>) {
  const { reply, problem, progress, isStopped } = asked;
  const isHeldUp = problem !== undefined || progress !== undefined || isStopped;
  const isStale = reply !== undefined && isHeldUp;
  return (
    <div
      class={["answer", isStale && "stale", isQuiet && "follows"].filter(Boolean).join(" ")}
      aria-busy={asked.isAwaited}
    >
      {reply !== undefined && <div class="document">{children(reply)}</div>}
      <div class="status" role="status">
        {problem && (
          <div class="banner trouble">
            {isStale && <b class="badge">Out of date</b>}
            <Message problem={problem} />
            <Mends problem={problem} />
            {!problem.span && <Button text="Try again" onClick={keepingFocus(asked.again)} />}
          </div>
        )}
        {progress !== undefined && (
          <div class="banner">
            <span>Working it out…</span>
            <progress aria-label="Progress" value={progress || undefined} />
            <Button text="Stop" onClick={keepingFocus(asked.stop)} />
          </div>
        )}
        {isStopped && (
          <div class="banner">
            {isStale && <b class="badge">Out of date</b>}
            <p>Stopped before it was worked out.</p>
            <Button text="Work it out" onClick={keepingFocus(asked.again)} />
          </div>
        )}
      </div>
    </div>
  );
}

/** An answer that is shown as the core lays it out. */
export function Prose({ asked, isQuiet }: { asked: Asked<ShownProse>; isQuiet?: boolean }) {
  return (
    <Answer asked={asked} isQuiet={isQuiet}>
      {(shown) => (
        <>
          {shown.title && <h2>{shown.title}</h2>}
          <Blocks blocks={shown.blocks} />
          {!isQuiet && <Caveats shown={shown} />}
        </>
      )}
    </Answer>
  );
}

const MOST_CAVEATS = 5;

/** The warnings and notes, but for those that the rule's own pane shows. */
export function Caveats({ shown }: { shown: { messages: Diagnostic[] } }) {
  const caveats = shown.messages.filter((message) => message.span?.source !== view.value.rule);
  const lines = caveats.map((message, at) => <Message key={at} problem={message} />);
  return (
    <div class="caveats">
      {lines.slice(0, MOST_CAVEATS)}
      {lines.length > MOST_CAVEATS && (
        <details>
          <summary>{lines.length - MOST_CAVEATS} more</summary>
          {lines.slice(MOST_CAVEATS)}
        </details>
      )}
    </div>
  );
}
