import { t } from "@lingui/core/macro";
import { useMemo } from "preact/hooks";
import type { Picture } from "./picture";
import { skinTone } from "./settings";
import type { Stage } from "./stage";
import { type View, Viewpoint } from "./viewpoint";

const [WIDTH, HEIGHT] = [560, 600];

const caption = (label: string, number: number, count: number) => t`${label}, picture ${number} of ${count}`;

/** The sign as a textbook prints it: its main poses with arrows, or a held one from the front and close up. */
export function Stills({ stage, picture, label }: { stage: Stage; picture: Picture; label: string }) {
  const images = useMemo(() => {
    const times = picture.script.stills;
    const shots: [number, View][] = times.map((seconds) => [seconds, "front"]);
    if (times.length % 2) shots.push([times[times.length - 1], "hands"]);
    return shots.map(([seconds, view]) => {
      const viewpoint = new Viewpoint();
      viewpoint.choose(view);
      return stage.picture(WIDTH, HEIGHT, (frame) => picture.paint(frame, seconds, viewpoint, view === "front"));
    });
  }, [picture, skinTone.value]);
  return (
    <ol class="sign-screen sign-stills">
      {images.map((image, at) => (
        <li key={at}>
          <img src={image} alt={caption(label, at + 1, images.length)} />
        </li>
      ))}
    </ol>
  );
}
