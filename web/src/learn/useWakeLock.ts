import { useEffect } from "preact/hooks";

/** Keeps the screen on, since a learner who signs touches nothing. A browser lets go whenever the page is hidden. */
export function useWakeLock(): void {
  useEffect(() => {
    let held: Promise<WakeLockSentinel | undefined> | undefined;
    const hold = () => {
      // It is refused on a low battery, and the lesson goes on without it.
      if (!document.hidden) held = navigator.wakeLock?.request("screen").catch(() => undefined);
    };
    hold();
    document.addEventListener("visibilitychange", hold);
    return () => {
      document.removeEventListener("visibilitychange", hold);
      held?.then((lock) => lock?.release());
    };
  }, []);
}
