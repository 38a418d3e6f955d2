import { useRef } from "preact/hooks";
import { type Load, useLoad } from "../ui";

/** As `useLoad`, but what has loaded once stays when a reload fails, and with it all that was typed on the screen. */
export function useKept<T>(load: () => Promise<T>): Load<T> {
  const loaded = useLoad(load, []);
  const last = useRef(loaded);
  if (loaded.done || !last.current.done) last.current = loaded;
  return last.current;
}
