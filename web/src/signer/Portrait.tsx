import { useEffect, useRef, useState } from "preact/hooks";
import { apiUrl } from "../shell/api";
import { dominantHand } from "../shell/preferences";
import { Icon } from "../ui";
import { skinTone } from "./settings";

const KEPT = 300;
const drawn = new Map<string, string>();
let queue: Promise<unknown> = Promise.resolve();

/** A picture of a sign or, without `sign`, of a course. It is drawn once it comes into view, and is decoration. */
export function Portrait({ course, sign }: { course: string; sign?: string }) {
  const query = { hand: dominantHand.value };
  const source = sign
    ? apiUrl("GET /api/courses/{course}/signs/{sign}/performance", { path: { course, sign }, query })
    : apiUrl("GET /api/courses/{course}/cover", { path: { course }, query });
  const key = `${skinTone.value} ${source}`;
  const frame = useRef<HTMLSpanElement>(null);
  const [, show] = useState<string>();

  useEffect(() => {
    if (drawn.has(key) || !frame.current) return;
    let inView = false;
    // What has been scrolled past or left by its turn is not drawn, so pictures never hold up a lesson.
    const draw = async () => {
      if (inView && !drawn.has(key)) drawn.set(key, await (await import("./portraits")).drawPortrait(source));
      if (drawn.size > KEPT) drawn.delete(drawn.keys().next().value as string);
      show(drawn.get(key));
    };
    const sightings = new IntersectionObserver((entries) => {
      inView = entries[entries.length - 1].isIntersecting;
      if (inView) queue = queue.then(draw).catch(() => {}); // the icon stays in its place
    });
    sightings.observe(frame.current);
    return () => {
      inView = false;
      sightings.disconnect();
    };
  }, [key]);

  const picture = drawn.get(key);
  return (
    <span ref={frame} class="portrait">
      {picture ? <img src={picture} alt="" /> : <Icon name="hand" />}
    </span>
  );
}
