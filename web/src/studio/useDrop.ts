import { useEffect, useRef, useState } from "preact/hooks";
import { type Chosen, dropped } from "./files";

/**
 * Takes files dropped anywhere on the window: a browser would open a video that just misses the target, and leave
 * the page. Says whether files are being held over it.
 */
export function useDrop(onFiles: (files: Promise<Chosen[]>) => void): boolean {
  const [over, setOver] = useState(false);
  const latest = useRef(onFiles);
  latest.current = onFiles;
  useEffect(() => {
    const listening = new AbortController();
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setOver(event.type === "dragover");
      if (event.type === "drop") latest.current(dropped(event.dataTransfer));
    };
    for (const type of ["dragover", "dragleave", "drop"] as const)
      addEventListener(type, onDrag, { signal: listening.signal });
    return () => listening.abort();
  }, []);
  return over;
}
