import { t } from "@lingui/core/macro";
import { useEffect, useRef, useState } from "preact/hooks";
import { Button, Icon } from "../ui";

const SHOWN_MS = 2500;

export interface Outcome {
  text: string;
  failed?: boolean;
  /** Until it is dismissed, as an error or an undo does. */
  stays?: boolean;
  undo?: () => Promise<unknown>;
}

export interface Work {
  busy: boolean;
  /** Runs after the tasks before it, says how it went, and gives whether it worked. */
  run: (task: () => Promise<unknown>, done?: Outcome) => Promise<boolean>;
  /** Reports a change that was made without `run`. */
  tell: (outcome: Outcome) => void;
  outcome: Outcome | null;
  dismiss: () => void;
}

const staying = ({ stays, failed, undo }: Outcome) => Boolean(stays || failed || undo);

let handedOver: Outcome | null = null;

/** Has the next screen report a change, so that it can be undone there. */
export function handOver(outcome: Outcome): void {
  handedOver = outcome;
}

/** A screen's changes, in the order that they were made. `after` is called after each, whether it worked or not. */
export function useWork(after?: () => void): Work {
  const [pending, setPending] = useState(0);
  const [outcome, setOutcome] = useState<Outcome | null>(null);
  const last = useRef(Promise.resolve(true));
  const tell = (told?: Outcome) => {
    // A change that has nothing to say must not hide that the one before it failed.
    if (told) setOutcome(told);
    if (told && !staying(told)) {
      setTimeout(() => setOutcome((shown) => (shown === told ? null : shown)), SHOWN_MS);
    }
    after?.();
  };
  useEffect(() => {
    if (handedOver) tell(handedOver);
    handedOver = null;
  }, []);
  const run: Work["run"] = (task, done) => {
    setPending((count) => count + 1);
    last.current = last.current.then(async () => {
      try {
        await task();
        tell(done);
        return true;
      } catch (error) {
        tell({ text: (error as Error).message, failed: true });
        return false;
      } finally {
        setPending((count) => count - 1);
      }
    });
    return last.current;
  };
  return { busy: pending > 0, run, tell, outcome, dismiss: () => setOutcome(null) };
}

/** The outcome of the last change, at the foot of the window. */
export function Toast({ work: { outcome, run, dismiss } }: { work: Work }) {
  const undo = outcome?.undo;
  return (
    <div class="toast-place" role="status">
      {outcome && (
        <div class={`toast tone-${outcome.failed ? "bad" : "good"}`}>
          <Icon name={outcome.failed ? "alert" : "check"} />
          <span>{outcome.text}</span>
          {undo && (
            <Button small onClick={() => run(undo, { text: t`Undone` })}>
              {t`Undo`}
            </Button>
          )}
          {staying(outcome) && <Button small kind="quiet" icon="close" aria-label={t`Dismiss`} onClick={dismiss} />}
        </div>
      )}
    </div>
  );
}
