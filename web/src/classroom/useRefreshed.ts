import { useRef } from "preact/hooks";
import { type Load, useLoad } from "../ui";

/**
 * Loads what `subject` names, and again whenever `refresher` changes. A refresh that fails leaves the last
 * value in view, and is reported as `stale`.
 */
export function useRefreshed<T>(load: () => Promise<T>, subject: string, refresher?: unknown) {
  const state = useLoad(async () => ({ subject, value: await load() }), [subject, refresher]);
  const last = useRef(state.value);
  last.current = state.value ?? last.current;
  const kept = last.current?.subject === subject ? last.current : undefined;
  const shown: Load<T> = {
    done: Boolean(kept),
    value: kept?.value,
    error: kept ? undefined : state.error,
    reload: state.reload,
  };
  return { ...shown, stale: kept ? state.error : undefined };
}
