import { useState } from "preact/hooks";
import { api, path } from "../shell/api";
import { navigate } from "../shell/router";
import { strings } from "../shell/strings";
import { SignViewer } from "../signer/SignViewer";
import { Badge, Button, Dialog, Icon } from "../ui";
import type { PieceChange, PieceView, StudioCourse, UploadView } from "../wire";
import { signsOf } from "./api";
import { common } from "./strings";
import { uploadsUrl } from "./uploader";
import type { Work } from "./useWork";

const t = strings({
  en: {
    title: "Name each sign",
    hint: "Enter goes to the next. Give two the same name, and they become takes of one sign.",
    name: (file: string) => `Name of the sign in ${file}`,
    placeholder: "Name this sign",
    preview: "Preview in 3D",
    close: "Close",
    skip: "Leave out",
    unskip: "Put back",
    split: (count: number) => `Split in ${count}`,
    join: "Join with next",
    known: "Adds a take",
    lesson: "Lesson (optional)",
    publish: (count: number) => `Publish ${common.signs(count)}`,
    unnamed: (count: number) => `Still unnamed: ${count}`,
    published: "Published. What is not named yet waits here.",
  },
  ko: {
    title: "수어마다 이름을 붙여 주세요",
    hint: "Enter를 누르면 다음으로 넘어가요. 이름이 같으면 한 수어의 여러 촬영본이 돼요.",
    name: (file: string) => `${file}의 수어 이름`,
    placeholder: "수어 이름",
    preview: "3D로 미리 보기",
    close: "닫기",
    skip: "빼기",
    unskip: "다시 넣기",
    split: (count: number) => `${count}개로 나누기`,
    join: "다음과 합치기",
    known: "촬영본으로 추가",
    lesson: "단원 (선택)",
    publish: (count: number) => `${common.signs(count)} 게시`,
    unnamed: (count: number) => `이름 없음: ${count}개`,
    published: "게시했어요. 이름이 없는 것은 여기에 남아 있어요.",
  },
});

interface Item extends PieceView {
  upload: UploadView;
  url: string;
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
      url: `${uploadsUrl(course.name)}/${upload.id}/pieces/${piece.id}`,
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
    const done = await work.run(() => api("POST", `${uploadsUrl(course.name)}/publish`, { lesson }), {
      text: t.published,
    });
    setPublishing(false);
    if (done && isAll) navigate(path`/studio/${course.name}`);
  };
  return (
    <section class="stack">
      <div class="stack tight">
        <h2>{t.title}</h2>
        <p class="muted">{t.hint}</p>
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
        <span class="muted">{kept.length > named.length && t.unnamed(kept.length - named.length)}</span>
        <input
          aria-label={t.lesson}
          placeholder={t.lesson}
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
          {t.publish(new Set(named.map(({ name }) => folded(name))).size)}
        </Button>
      </div>
      {previewed && (
        <Dialog title={previewed.name || previewed.origin} onClose={() => setPreviewed(null)}>
          <div class="piece-preview">
            <SignViewer source={`${previewed.url}/performance`} label={previewed.name || undefined} />
          </div>
          <Button onClick={() => setPreviewed(null)}>{t.close}</Button>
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
  const { upload, url, origin, skipped } = item;
  const change = (fields: PieceChange) => work.run(() => api("PATCH", url, fields));
  const action = (label: string, run: () => void) => (
    <Button small kind="quiet" aria-label={common.named(label, origin)} onClick={run}>
      {label}
    </Button>
  );
  return (
    <li class="naming-tile" data-skipped={skipped}>
      <button type="button" class="naming-picture" aria-label={common.named(t.preview, origin)} onClick={onPreview}>
        {upload.has_picture ? (
          <img src={`${url}/thumbnail?to=${item.end}`} alt="" loading="lazy" />
        ) : (
          <Icon name="hand" />
        )}
        {playing && upload.has_video && (
          <Looping src={url.replace(/pieces\/\w+$/, "video")} start={item.start} end={item.end} />
        )}
        <span class="naming-play">
          <Icon name="play" />
        </span>
      </button>
      <input
        aria-label={t.name(origin)}
        placeholder={t.placeholder}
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
        {known && !skipped && <Badge tone="info">{t.known}</Badge>}
        {item.lost_hands && <Badge tone="warn">{common.lostHands}</Badge>}
      </div>
      <div class="naming-actions">
        {action(skipped ? t.unskip : t.skip, () => change({ skipped: !skipped }))}
        {item.signs > 1 && action(t.split(item.signs), () => work.run(() => api("POST", `${url}/split`)))}
        {upload.pieces.at(-1)?.id !== item.id && action(t.join, () => work.run(() => api("POST", `${url}/join`)))}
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
