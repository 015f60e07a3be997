import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import type { ReplyTo, Request } from "./calls";
import { call } from "./core";
import { problemOf } from "./diagnostic";
import type { Diagnostic } from "./types";

/** Work that ends sooner than this shows no sign of having been done. */
const PATIENCE_MS = 300;
const MOST_REMEMBERED = 24;

/** The latest replies, so that going back to a view, or undoing, costs nothing. */
const remembered = new Map<string, unknown>();

export interface Asked<Reply> {
  /** The last good reply, which may be to an earlier call. */
  reply: Reply | undefined;
  /** Whether `reply` is to the present call. */
  isFresh: boolean;
  /** Whether a reply is on its way. */
  isAwaited: boolean;
  problem: Diagnostic | undefined;
  /** From 0 to 1, while work goes on for long enough to notice. */
  progress: number | undefined;
  isStopped: boolean;
  stop: () => void;
  again: () => void;
}

interface Status {
  key: string;
  problem?: Diagnostic;
  progress?: number;
  isStopped?: boolean;
}

/** Makes the call whenever it changes, and gives up the one before. A large call may bring a shorter key. */
export function useReply<C extends Request>(
  request: C | undefined,
  delayMs = 0,
  key = request ? JSON.stringify(request) : "",
): Asked<ReplyTo<C>> {
  const [latest, setLatest] = useState<Status>({ key: "" });
  const [tries, setTries] = useState(0);
  const good = useRef<{ key: string; reply: ReplyTo<C> } | undefined>(undefined);
  const running = useRef<AbortController | undefined>(undefined);
  if (remembered.has(key)) good.current = { key, reply: remembered.get(key) as ReplyTo<C> };

  useLayoutEffect(() => {
    running.current?.abort();
    if (!request || good.current?.key === key) return;
    const controller = (running.current = new AbortController());
    const update = (status: Omit<Status, "key">) => {
      if (!controller.signal.aborted) setLatest({ key, ...status });
    };
    let progress = 0;
    const run = async () => {
      const ticker = setInterval(() => update({ progress }), PATIENCE_MS);
      try {
        const onProgress = (done: number, total: number) => (progress = done / total);
        const reply = await call(request, { signal: controller.signal, onProgress });
        remember(key, reply);
        good.current = { key, reply };
        update({});
      } catch (error) {
        update({ problem: problemOf(error) });
      } finally {
        clearInterval(ticker);
      }
    };
    update({});
    if (delayMs) setTimeout(() => void run(), delayMs);
    else void run();
  }, [key, tries]);
  useEffect(() => () => running.current?.abort(), []);

  const isFresh = good.current?.key === key;
  const status = latest.key === key && !isFresh ? latest : undefined;
  return {
    reply: good.current?.reply,
    isFresh,
    isAwaited: request !== undefined && !isFresh && !status?.problem && !status?.isStopped,
    problem: status?.problem,
    progress: status?.progress,
    isStopped: status?.isStopped ?? false,
    stop() {
      running.current?.abort();
      setLatest({ key, isStopped: true });
    },
    again: () => setTries(tries + 1),
  };
}

function remember(key: string, reply: unknown): void {
  remembered.set(key, reply);
  const [oldest] = remembered.keys();
  if (remembered.size > MOST_REMEMBERED && oldest !== undefined) remembered.delete(oldest);
}
