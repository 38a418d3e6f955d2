import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { apiUrl } from "../shell/api";
import { Badge, Button, Icon } from "../ui";
import type { PieceChange, PieceView, UploadView } from "../wire";
import { canJoin, changePiece, joinPiece, type PieceIds, splitPiece } from "./pieces";
import { SavedText } from "./SavedText";
import type { Work } from "./useWork";

export interface Item extends PieceView {
  upload: UploadView;
  ids: PieceIds;
  /** The file, and where in it. */
  origin: string;
}

export interface TileProps {
  item: Item;
  /** Whether the course has a sign of its name. */
  known: boolean;
  run: Work["run"];
  onType: (name: string) => void;
  onPreview: () => void;
  onTimeline: () => void;
}

/** One sign that waits to be named. */
export function Tile({ item, known, run, onType, onPreview, onTimeline }: TileProps) {
  const [playing, setPlaying] = useState(false);
  const { upload, ids, origin, skipped } = item;
  const change = (fields: PieceChange) => run(() => changePiece(ids, fields));
  const action = (label: string, onClick: () => void) => (
    <Button small aria-label={t`${{ action: label }}: ${{ name: origin }}`} onClick={onClick}>
      {label}
    </Button>
  );
  return (
    <li
      class="naming-tile"
      data-skipped={skipped}
      onFocusIn={({ target }) => setPlaying(target instanceof HTMLInputElement)}
      onFocusOut={() => setPlaying(false)}
      onKeyDown={({ key, isComposing, target }) =>
        key === "Enter" && !isComposing && target instanceof HTMLInputElement && focusNext(target)
      }
    >
      <button
        type="button"
        class="naming-picture"
        aria-label={t`${{ action: t`Preview in 3D` }}: ${{ name: origin }}`}
        onClick={onPreview}
      >
        {upload.has_picture ? (
          <img
            src={`${apiUrl("GET /api/studio/courses/{course}/uploads/{upload}/pieces/{piece}/thumbnail", { path: ids })}?span=${item.start},${item.end}`}
            alt=""
            loading="lazy"
          />
        ) : (
          <Icon name="hand" />
        )}
        {playing && upload.has_video && (
          <Looping
            src={apiUrl("GET /api/studio/courses/{course}/uploads/{upload}/video", { path: ids })}
            start={item.start}
            end={item.end}
          />
        )}
        <span class="naming-play">
          <Icon name="play" />
        </span>
      </button>
      <SavedText
        name={item.id}
        aria-label={t`Name of the sign in ${{ file: origin }}`}
        placeholder={t`Name this sign`}
        maxLength={200}
        enterKeyHint="next"
        disabled={skipped}
        value={item.name}
        onType={onType}
        onSave={(name) => change({ name })}
      />
      <span class="muted small one-line">{origin}</span>
      {known && !skipped && (
        <label class="stack tight small">
          <strong>{t`The course has this sign`}</strong>
          <select
            value={item.replaces ? "replace" : "add"}
            onChange={(event) => change({ replaces: event.currentTarget.value === "replace" })}
          >
            <option value="add">{t`Add a take`}</option>
            <option value="replace">{t`Replace it`}</option>
          </select>
        </label>
      )}
      {item.lost_hands && (
        <div>
          <Badge tone="warn">{t`Hands lost`}</Badge>
        </div>
      )}
      <div class="naming-actions">
        {action(skipped ? t`Put back` : t`Leave out`, () => change({ skipped: !skipped }))}
        {(item.end > item.start || upload.pieces.length > 1) && action(t`Timeline`, onTimeline)}
        {item.signs > 1 && action(t`Split in ${{ count: item.signs }}`, () => run(() => splitPiece(ids)))}
        {canJoin(upload, item) && action(t`Join with next`, () => run(() => joinPiece(ids)))}
      </div>
    </li>
  );
}

/** A still is too little to know a sign by, so it plays while it is being named. */
function Looping({ src, start, end }: { src: string; start: number; end: number }) {
  const keepWithin = ({ currentTarget: video }: { currentTarget: HTMLVideoElement }) => {
    if (video.currentTime > end || video.currentTime < start - 0.1) video.currentTime = start;
  };
  return <video src={`${src}#t=${start}`} autoPlay loop muted playsInline onTimeUpdate={keepWithin} />;
}

function focusNext(field: HTMLInputElement): void {
  const fields = [...document.querySelectorAll<HTMLElement>(".naming-tile input:enabled")];
  (fields[fields.indexOf(field) + 1] ?? document.querySelector(".publish-bar > input"))?.focus();
}
