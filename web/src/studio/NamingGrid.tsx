import { plural, t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { api, apiUrl } from "../shell/api";
import { navigate, path } from "../shell/router";
import { SignViewer } from "../signer/SignViewer";
import { Badge, Button, Dialog, Icon } from "../ui";
import type { PieceChange, PieceView, StudioCourse, UploadView } from "../wire";
import { signsOf } from "./api";
import type { Work } from "./useWork";

interface Item extends PieceView {
  upload: UploadView;
  /** What names it in the API. */
  ids: { course: string; upload: string; piece: string };
  /** The file, and where in it. */
  origin: string;
}

const folded = (name: string) => name.trim().normalize().toLowerCase();
const clock = (seconds: number) => `${Math.floor(seconds / 60)}:${`${Math.floor(seconds % 60)}`.padStart(2, "0")}`;

export function NamingGrid({ course, uploads, work }: { course: StudioCourse; uploads: UploadView[]; work: Work }) {
  // What is typed here stands, whatever a list that was asked for earlier says.
  const [typed, setTyped] = useState<Record<string, string>>({});
  const [lesson, setLesson] = useState("");
  const [previewed, setPreviewed] = useState<Item | null>(null);
  const [publishing, setPublishing] = useState(false);
  const items = uploads.flatMap((upload) =>
    upload.pieces.map((piece) => ({
      ...piece,
      upload,
      name: typed[piece.id] ?? piece.name,
      ids: { course: course.name, upload: upload.id, piece: piece.id },
      origin: upload.pieces.length > 1 ? `${upload.path} ${clock(piece.start)}` : upload.path,
    })),
  );
  if (!items.length) return null;

  const known = new Set(signsOf(course).map(({ name }) => folded(name)));
  const kept = items.filter(({ skipped }) => !skipped);
  const named = kept.filter(({ name }) => name.trim());
  const publish = async () => {
    setPublishing(true);
    const isAll = named.length === kept.length && uploads.every(({ state }) => state === "ready" || state === "failed");
    const done = await work.run(
      () =>
        api("POST /api/studio/courses/{course}/uploads/publish", { path: { course: course.name }, body: { lesson } }),
      {
        text: t`Published. What is not named yet waits here.`,
      },
    );
    setPublishing(false);
    if (done && isAll) navigate(path`/studio/${course.name}`);
  };
  return (
    <section class="stack">
      <div class="stack tight">
        <h2>{t`Name each sign`}</h2>
        <p class="muted">{t`Enter goes to the next. Give two the same name, and they become takes of one sign.`}</p>
      </div>
      <ul class="plain naming-grid">
        {items.map((item) => (
          <Tile
            key={item.id}
            item={item}
            known={known.has(folded(item.name))}
            work={work}
            onType={(name) => setTyped((others) => ({ ...others, [item.id]: name }))}
            onPreview={() => setPreviewed(item)}
          />
        ))}
      </ul>
      <div class="card publish-bar">
        <span class="muted">
          {kept.length > named.length && t`Still unnamed: ${{ count: kept.length - named.length }}`}
        </span>
        <input
          aria-label={t`Lesson (optional)`}
          placeholder={t`Lesson (optional)`}
          list="lessons"
          maxLength={200}
          value={lesson}
          onInput={(event) => setLesson(event.currentTarget.value)}
        />
        <datalist id="lessons">
          {course.lessons.map(({ id, title, deleted }) => !deleted && <option key={id} value={title} />)}
        </datalist>
        <Button
          kind="primary"
          icon="check"
          disabled={!named.length || publishing}
          aria-busy={publishing}
          onClick={publish}
        >
          {t`Publish ${plural({ count: new Set(named.map(({ name }) => folded(name))).size }, { one: "# sign", other: "# signs" })}`}
        </Button>
      </div>
      {previewed && (
        <Dialog title={previewed.name || previewed.origin} onClose={() => setPreviewed(null)}>
          <div class="piece-preview">
            <SignViewer
              source={apiUrl("GET /api/studio/courses/{course}/uploads/{upload}/pieces/{piece}/performance", {
                path: previewed.ids,
              })}
              label={previewed.name || undefined}
            />
          </div>
          <Button onClick={() => setPreviewed(null)}>{t`Close`}</Button>
        </Dialog>
      )}
    </section>
  );
}

interface TileProps {
  item: Item;
  known: boolean;
  work: Work;
  onType: (name: string) => void;
  onPreview: () => void;
}

function Tile({ item, known, work, onType, onPreview }: TileProps) {
  const [playing, setPlaying] = useState(false);
  const { upload, ids, origin, skipped } = item;
  const change = (fields: PieceChange) =>
    work.run(() =>
      api("PATCH /api/studio/courses/{course}/uploads/{upload}/pieces/{piece}", { path: ids, body: fields }),
    );
  const action = (label: string, run: () => void) => (
    <Button small kind="quiet" aria-label={t`${{ action: label }}: ${{ name: origin }}`} onClick={run}>
      {label}
    </Button>
  );
  return (
    <li class="naming-tile" data-skipped={skipped}>
      <button
        type="button"
        class="naming-picture"
        aria-label={t`${{ action: t`Preview in 3D` }}: ${{ name: origin }}`}
        onClick={onPreview}
      >
        {upload.has_picture ? (
          <img
            src={`${apiUrl("GET /api/studio/courses/{course}/uploads/{upload}/pieces/{piece}/thumbnail", { path: ids })}?to=${item.end}`}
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
      <input
        aria-label={t`Name of the sign in ${{ file: origin }}`}
        placeholder={t`Name this sign`}
        maxLength={200}
        enterKeyHint="next"
        disabled={skipped}
        value={item.name}
        onFocus={() => setPlaying(true)}
        onBlur={() => setPlaying(false)}
        onInput={(event) => onType(event.currentTarget.value)}
        onChange={(event) => change({ name: event.currentTarget.value })}
        onKeyDown={(event) => event.key === "Enter" && !event.isComposing && focusNext(event.currentTarget)}
      />
      <span class="muted small one-line">{origin}</span>
      <div class="row">
        {known && !skipped && <Badge tone="info">{t`Adds a take`}</Badge>}
        {item.lost_hands && <Badge tone="warn">{t`Hands lost`}</Badge>}
      </div>
      <div class="naming-actions">
        {action(skipped ? t`Put back` : t`Leave out`, () => change({ skipped: !skipped }))}
        {item.signs > 1 &&
          action(t`Split in ${{ count: item.signs }}`, () =>
            work.run(() =>
              api("POST /api/studio/courses/{course}/uploads/{upload}/pieces/{piece}/split", { path: ids }),
            ),
          )}
        {upload.pieces.at(-1)?.id !== item.id &&
          action(t`Join with next`, () =>
            work.run(() =>
              api("POST /api/studio/courses/{course}/uploads/{upload}/pieces/{piece}/join", { path: ids }),
            ),
          )}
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
  const fields = [...document.querySelectorAll<HTMLElement>(".naming-tile input:enabled, .publish-bar input")];
  fields[fields.indexOf(field) + 1]?.focus();
}
