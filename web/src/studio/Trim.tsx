import { t } from "@lingui/core/macro";
import { useRef, useState } from "preact/hooks";
import { api, apiUrl } from "../shell/api";
import { Loaded, useLoad } from "../ui";
import type { StudioTake } from "../wire";

const STEP = 0.05;
/** Seconds. A little more than the server asks for, since a trim falls between frames. */
export const SHORTEST = 0.4;

interface Props {
  course: string;
  sign: string;
  take: StudioTake;
  onTrim: (trim: [number, number]) => Promise<boolean>;
}

/** Two sliders over the whole recording. The video shows the frame under the one that moves. */
export function Trim({ course, sign, take, onTrim }: Props) {
  const span = useLoad(
    () =>
      api("GET /api/studio/courses/{course}/signs/{sign}/takes/{take}/span", { path: { course, sign, take: take.id } }),
    [],
  );
  const [moved, setMoved] = useState<[number, number] | null>(null);
  const video = useRef<HTMLVideoElement>(null);
  const show = (time: number) => {
    if (video.current) video.current.currentTime = time;
  };
  return (
    <Loaded from={span}>
      {({ first, last }) => {
        const trim = moved ?? [take.start ?? first, take.end ?? last];
        const length = Number((Math.ceil((last - first) / STEP) * STEP).toFixed(2));
        const trimmed = (edge: number, offset: number): [number, number] =>
          edge
            ? [trim[0], Math.min(last, Math.max(first + offset, trim[0] + SHORTEST))]
            : [Math.max(first, Math.min(first + offset, trim[1] - SHORTEST)), trim[1]];
        return (
          last > first && (
            <fieldset class="trim">
              <legend>{t`Trim`}</legend>
              {take.has_video && (
                <video
                  ref={video}
                  src={apiUrl("GET /api/courses/{course}/signs/{sign}/video", {
                    path: { course, sign },
                    query: { take: take.id },
                  })}
                  muted
                  playsInline
                  onLoadedMetadata={() => show(trim[0])}
                />
              )}
              <div>
                {[t`Starts at`, t`Ends at`].map((label, edge) => {
                  const text = t`${{ value: Math.max(trim[edge] - first, 0).toFixed(2) }} s`;
                  return (
                    <label key={label}>
                      <span class="row spread">
                        {label}
                        <span class="muted">{text}</span>
                      </span>
                      <input
                        type="range"
                        max={length}
                        step={STEP}
                        value={trim[edge] < last ? trim[edge] - first : length}
                        aria-valuetext={text}
                        onInput={({ currentTarget }) => {
                          setMoved(trimmed(edge, currentTarget.valueAsNumber));
                          show(first + currentTarget.valueAsNumber);
                        }}
                        onChange={async ({ currentTarget }) => {
                          if (!(await onTrim(trimmed(edge, currentTarget.valueAsNumber)))) setMoved(null);
                        }}
                      />
                    </label>
                  );
                })}
              </div>
            </fieldset>
          )
        );
      }}
    </Loaded>
  );
}
