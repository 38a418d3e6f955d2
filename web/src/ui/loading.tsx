import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button } from "./controls";
import { Notice } from "./layout";

export interface Load<T> {
  done: boolean;
  value?: T;
  error?: Error;
  /** Loads again, and keeps the old value in view meanwhile. */
  reload: () => void;
}

/** Runs `load` now, and again whenever one of `inputs` changes. */
export function useLoad<T>(load: () => Promise<T>, inputs: unknown[]): Load<T> {
  const [state, setState] = useState<Omit<Load<T>, "reload">>({ done: false });
  const [round, setRound] = useState(0);
  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setState({ done: true, value }),
      (error) => wanted && setState({ done: false, error }),
    );
    return () => {
      wanted = false;
    };
  }, [round, ...inputs]);
  return { ...state, reload: () => setRound((count) => count + 1) };
}

export function Spinner() {
  return <div class="spinner" role="progressbar" aria-label={t`Loading`} />;
}

/** A spinner, then the content or the error with a way to try again. */
export function Loaded<T>({ from, children }: { from: Load<T>; children: (value: T) => ComponentChildren }) {
  if (from.error) {
    return (
      <Notice tone="bad">
        <div class="row">
          {from.error.message}
          <Button small onClick={from.reload}>
            {t`Try again`}
          </Button>
        </div>
      </Notice>
    );
  }
  return from.done ? children(from.value as T) : <Spinner />;
}
