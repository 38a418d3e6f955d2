import "./timeline.css";
import { t } from "@lingui/core/macro";
import { useEffect, useRef, useState } from "preact/hooks";
import { api, apiUrl } from "../shell/api";
import { Button, Dialog, Loaded, Notice, useLoad } from "../ui";
import type { PieceView, Span, Timeline as Times, UploadView } from "../wire";
import { canJoin, changePiece, clock, joinPiece, splitPiece } from "./pieces";
import { SHORTEST } from "./Trim";
import { useWork } from "./useWork";

/** Seconds. */
const STEP = 0.1;
const NEW_SIGN = 1.5;
/** Pixels a second. */
const LEAST_SCALE = 55;

interface Props {
  course: string;
  upload: UploadView;
  startAt: number;
  onChange: () => void;
  onClose: () => void;
}

/** One file from end to end, on which the teacher places, moves and removes cuts. */
export function Timeline(props: Props) {
  const path = { course: props.course, upload: props.upload.id };
  const times = useLoad(() => api("GET /api/studio/courses/{course}/uploads/{upload}/timeline", { path }), []);
  return (
    <Dialog title={props.upload.path} onClose={props.onClose}>
      <div class="timeline stack">
        <Loaded from={times}>{(loaded) => <Cutter {...props} times={loaded} />}</Loaded>
      </div>
    </Dialog>
  );
}

function Cutter({ course, upload, startAt, times, onChange, onClose }: Props & { times: Times }) {
  const { first, last, hands } = times;
  const work = useWork(onChange);
  const [now, setNow] = useState(startAt);
  const [playing, setPlaying] = useState(false);
  /** Shown until the server's list has caught up. */
  const [moved, setMoved] = useState<Record<string, Span>>({});
  const [video, track, playhead] = [
    useRef<HTMLVideoElement>(null),
    useRef<HTMLDivElement>(null),
    useRef<HTMLDivElement>(null),
  ];
  const dragging = useRef(false);
  useEffect(() => {
    if (!dragging.current && !work.busy) setMoved({});
  }, [JSON.stringify(upload.pieces)]);
  useEffect(() => {
    if (!dragging.current) playhead.current?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [now]);

  const pieces = upload.pieces.map((piece) => ({ ...piece, ...moved[piece.id] }));
  const current = pieces.find(({ start, end }) => start <= now && now <= end);
  const open = current?.published ? undefined : current;
  const path = { course, upload: upload.id };
  const idsOf = (piece: PieceView) => ({ ...path, piece: piece.id });
  const share = (seconds: number) => `${(100 * seconds) / (last - first)}%`;
  const place = (start: number, end: number) => ({ left: share(start - first), width: share(end - start) });
  const timeAt = ({ clientX }: { clientX: number }) => {
    const box = track.current?.getBoundingClientRect();
    return box ? first + ((clientX - box.left) / box.width) * (last - first) : now;
  };
  const seek = (time: number) => {
    setNow(within(time, first, last));
    if (video.current) video.current.currentTime = within(time, first, last);
  };
  const run = (task: () => Promise<unknown>) => {
    work.dismiss();
    return work.run(task);
  };

  const edge = (piece: PieceView, index: number, side: keyof Span) => {
    const [least, most] =
      side === "start"
        ? [pieces[index - 1]?.end ?? first, Math.max(piece.start, piece.end - SHORTEST)]
        : [Math.min(piece.end, piece.start + SHORTEST), pieces[index + 1]?.start ?? last];
    const moveTo = (time: number) => {
      const span = { start: piece.start, end: piece.end, [side]: within(time, least, most) };
      setMoved((others) => ({ ...others, [piece.id]: span }));
      seek(span[side]);
    };
    const save = async () => {
      const span = moved[piece.id];
      if (span && !(await run(() => changePiece(idsOf(piece), { span })))) setMoved({});
    };
    const name = piece.name || t`Sign ${{ number: index + 1 }}`;
    return (
      <div
        class={`timeline-edge ${side}`}
        role="slider"
        tabIndex={0}
        aria-label={side === "start" ? t`Start of “${name}”` : t`End of “${name}”`}
        aria-valuemin={least}
        aria-valuemax={most}
        aria-valuenow={piece[side]}
        aria-valuetext={clock(piece[side], 1)}
        onPointerDown={(event) => {
          event.stopPropagation();
          event.currentTarget.setPointerCapture(event.pointerId);
          dragging.current = true;
        }}
        onPointerMove={(event) => dragging.current && moveTo(timeAt(event))}
        onLostPointerCapture={() => {
          dragging.current = false;
          save();
        }}
        onKeyDown={(event) => {
          if (!(event.key in WAYS)) return;
          event.preventDefault();
          moveTo(piece[side] + WAYS[event.key] * STEP);
        }}
        onKeyUp={({ key }) => key in WAYS && save()}
      />
    );
  };
  const addSign = () => {
    const [from, to] = hands.find(([start, end]) => start <= now && now <= end) ?? [now, now + NEW_SIGN];
    const start = Math.max(from, pieces.findLast((piece) => piece.end <= now)?.end ?? first);
    const end = Math.min(to, pieces.find((piece) => piece.start >= now)?.start ?? last);
    run(() => api("POST /api/studio/courses/{course}/uploads/{upload}/pieces", { path, body: { start, end } }));
  };
  const remove = (piece: PieceView) =>
    api("DELETE /api/studio/courses/{course}/uploads/{upload}/pieces/{piece}", { path: idsOf(piece) });
  return (
    <>
      {upload.has_video && (
        <video
          ref={video}
          src={apiUrl("GET /api/studio/courses/{course}/uploads/{upload}/video", { path })}
          muted
          playsInline
          onLoadedMetadata={() => seek(now)}
          onTimeUpdate={({ currentTarget }) => currentTarget.paused || setNow(currentTarget.currentTime)}
          onPlay={() => setPlaying(true)}
          onPause={() => setPlaying(false)}
        />
      )}
      <div class="row timeline-position">
        {upload.has_video && (
          <Button
            small
            icon={playing ? "pause" : "play"}
            aria-label={playing ? t`Pause` : t`Play`}
            onClick={() => (playing ? video.current?.pause() : video.current?.play())}
          />
        )}
        <input
          type="range"
          aria-label={t`Position`}
          aria-valuetext={clock(now, 1)}
          max={last - first}
          step={STEP / 2}
          value={now - first}
          onInput={({ currentTarget }) => seek(first + currentTarget.valueAsNumber)}
        />
        <span class="muted">{clock(now, 1)}</span>
      </div>
      <div class="timeline-window">
        <div
          ref={track}
          class="timeline-track"
          style={{ minWidth: `${(last - first) * LEAST_SCALE}px` }}
          onPointerDown={(event) => seek(timeAt(event))}
        >
          {hands.map(([start, end]) => (
            <div key={start} class="timeline-hands" style={place(start, end)} />
          ))}
          {pieces.map((piece, index) => (
            <div
              key={piece.id}
              class="timeline-piece"
              data-state={piece.published ? "published" : piece.skipped ? "skipped" : "open"}
              aria-current={piece === current}
              style={place(piece.start, piece.end)}
            >
              <span class="one-line">{piece.name || t`Sign ${{ number: index + 1 }}`}</span>
              <small class="one-line">{piece.published ? t`Published` : piece.skipped && t`Left out`}</small>
              {!piece.published && [edge(piece, index, "start"), edge(piece, index, "end")]}
            </div>
          ))}
          <div ref={playhead} class="timeline-playhead" style={{ left: share(now - first) }} />
        </div>
      </div>
      <p class="muted small">{t`Click to choose a moment, and drag a sign's edges to move its cuts. The line below the signs shows where hands are seen.`}</p>
      {work.outcome && <Notice tone="bad">{work.outcome.text}</Notice>}
      <div class="row">
        <Button
          disabled={!open || now <= open.start || now >= open.end}
          onClick={() => open && run(() => splitPiece(idsOf(open), now))}
        >
          {t`Cut here`}
        </Button>
        <Button icon="plus" disabled={Boolean(current)} onClick={addSign}>
          {t`New sign here`}
        </Button>
        <Button disabled={!open || !canJoin(upload, open)} onClick={() => open && run(() => joinPiece(idsOf(open)))}>
          {t`Join with next`}
        </Button>
        <Button icon="trash" disabled={!open || pieces.length < 2} onClick={() => open && run(() => remove(open))}>
          {t`Remove`}
        </Button>
        <Button kind="primary" onClick={onClose}>
          {t`Done`}
        </Button>
      </div>
    </>
  );
}

const WAYS: Record<string, number> = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

const within = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most);
