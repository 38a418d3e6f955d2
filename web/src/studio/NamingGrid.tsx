import { plural, t } from "@lingui/core/macro";
import { Fragment } from "preact";
import { useMemo, useState } from "preact/hooks";
import { api, apiUrl } from "../shell/api";
import { language } from "../shell/language";
import { address, navigate, path } from "../shell/router";
import { SignViewer } from "../signer/SignViewer";
import { Button, Dialog, Notice } from "../ui";
import type { Published, StudioCourse, UploadView } from "../wire";
import { discardUploads, folded, restoreTakes, signsOf } from "./api";
import { Check, FormDialog } from "./parts";
import { clock } from "./pieces";
import { type Item, Tile, type TileProps } from "./Tile";
import { Timeline } from "./Timeline";
import { handOver, type Outcome, type Work } from "./useWork";

interface Props {
  course: StudioCourse;
  uploads: UploadView[];
  work: Work;
  /** Asks for the list of uploads again. */
  refresh: () => void;
  onPublished: () => void;
}

export function NamingGrid({ course, uploads, work, refresh, onPublished }: Props) {
  // What is typed here stands, whatever a list that was asked for earlier says.
  const [typed, setTyped] = useState<Record<string, string>>({});
  const [lesson, setLesson] = useState("");
  const [previewed, setPreviewed] = useState<Item | null>(null);
  const [cutting, setCutting] = useState<Item | null>(null);
  const [publishing, setPublishing] = useState(false);
  const [discarding, setDiscarding] = useState(false);
  /** Those that were unnamed when she asked, so that none vanishes at its first letter. */
  const [only, setOnly] = useState<Set<string> | null>(null);
  const items = uploads.flatMap((upload) =>
    upload.pieces
      .filter(({ published }) => !published)
      .map((piece) => ({
        ...piece,
        upload,
        name: typed[piece.id] ?? piece.name,
        ids: { course: course.name, upload: upload.id, piece: piece.id },
        origin: upload.pieces.length > 1 ? `${upload.label || upload.path} · ${clock(piece.start)}` : upload.path,
      })),
  );
  const corrected = uploads.filter(({ corrections }) => Object.keys(corrections).length > 0);
  if (!items.length && !corrected.length) return null;

  const known = new Map(signsOf(course).map(({ name, id }) => [folded(name), id]));
  const kept = items.filter(({ skipped }) => !skipped);
  const named = kept.filter(({ name }) => name.trim());
  const signs = new Set(named.map(({ name }) => folded(name))).size;
  const publish = async () => {
    setPublishing(true);
    const isAll = named.length === kept.length && uploads.every(({ state }) => state === "ready" || state === "failed");
    await work.run(async () => {
      const parts = { path: { course: course.name }, body: { lesson } };
      const outcome = outcomeOf(course.name, await api("POST /api/studio/courses/{course}/uploads/publish", parts));
      onPublished();
      setOnly(null);
      if (!isAll || kept.length < items.length) {
        return work.tell({ ...outcome, text: t`Published. What is unnamed or left out waits here.` });
      }
      const sign = known.get(folded(address.value.searchParams.get("name") ?? ""));
      handOver(outcome);
      navigate(sign ? path`/studio/${course.name}/signs/${sign}` : path`/studio/${course.name}`);
    });
    setPublishing(false);
  };
  const cut = uploads.find(({ id }) => id === cutting?.upload.id);
  const lessons = Map.groupBy(
    items.filter(({ id }) => only?.has(id) ?? true),
    ({ upload }) => upload.lesson,
  );
  return (
    <section class="stack">
      <div class="card publish-bar">
        <div>
          <h2>
            {kept.length > named.length
              ? t`Still unnamed: ${{ count: kept.length - named.length }}`
              : t`Check the names`}
          </h2>
          <p class="muted small">{t`Enter goes to the next. Two with one name become takes of one sign.`}</p>
        </div>
        {(only || (named.length > 0 && named.length < kept.length)) && (
          <Check
            label={t`Only unnamed`}
            checked={only !== null}
            onChange={(on) => setOnly(on ? new Set(kept.flatMap(({ id, name }) => (name.trim() ? [] : id))) : null)}
          />
        )}
        {lessons.has("") && (
          <input
            aria-label={t`Lesson (optional)`}
            placeholder={lessons.size > 1 ? t`Lesson for the others` : t`Lesson (optional)`}
            list="lessons"
            maxLength={200}
            value={lesson}
            onInput={(event) => setLesson(event.currentTarget.value)}
          />
        )}
        <datalist id="lessons">
          {course.lessons.map(({ id, title, deleted }) => !deleted && <option key={id} value={title} />)}
        </datalist>
        <Button icon="trash" onClick={() => setDiscarding(true)}>
          {t`Discard`}
        </Button>
        <Button
          kind="primary"
          icon="check"
          disabled={(!signs && !corrected.length) || publishing}
          aria-busy={publishing}
          onClick={publish}
        >
          {signs || !corrected.length
            ? t`Publish ${plural({ count: signs }, { one: "# sign", other: "# signs" })}`
            : t`Publish the corrections`}
        </Button>
      </div>
      {corrected.length > 0 && <Corrections uploads={corrected} />}
      {[...lessons].map(([title, own]) => (
        <Fragment key={title}>
          {(title || lessons.size > 1) && <h3>{title ? t`Lesson: ${title}` : t`In no lesson`}</h3>}
          <ul class="plain naming-grid">
            {own.map((item) => (
              <SteadyTile
                key={item.id}
                item={item}
                known={known.has(folded(item.name))}
                run={work.run}
                onType={(name) => setTyped((others) => ({ ...others, [item.id]: name }))}
                onPreview={() => setPreviewed(item)}
                onTimeline={() => setCutting(item)}
              />
            ))}
          </ul>
        </Fragment>
      ))}
      {cutting && cut && (
        <Timeline
          course={course.name}
          upload={cut}
          startAt={cutting.start}
          onChange={refresh}
          onClose={() => setCutting(null)}
        />
      )}
      {previewed && (
        <Dialog title={previewed.name || previewed.origin} onClose={() => setPreviewed(null)}>
          <div class="piece-preview">
            <SignViewer
              source={`${apiUrl("GET /api/studio/courses/{course}/uploads/{upload}/pieces/{piece}/performance", { path: previewed.ids })}?span=${previewed.start},${previewed.end}`}
              label={previewed.name || undefined}
            />
          </div>
          <Button onClick={() => setPreviewed(null)}>{t`Close`}</Button>
        </Dialog>
      )}
      {discarding && (
        <FormDialog
          title={t`Discard what is not published`}
          action={t`Discard`}
          danger
          onSubmit={() => work.run(() => discardUploads(course.name, uploads))}
          onClose={() => setDiscarding(false)}
        >
          <p>{t`All that waits here is removed, with the names that you typed. Published signs and your own files stay.`}</p>
        </FormDialog>
      )}
    </section>
  );
}

/** Drawn anew only when it has changed: there may be hundreds, and each key press changes one. */
function SteadyTile(props: TileProps) {
  const { upload, ...piece } = props.item;
  const neighbours = upload.pieces.map(({ published }) => Number(published)).join("");
  return useMemo(() => <Tile {...props} />, [JSON.stringify(piece), neighbours, props.known, language.value]);
}

function outcomeOf(course: string, { replaced }: Published): Outcome {
  const signs = Object.entries(replaced).filter(([, before]) => before.length > 0);
  const undo = () => Promise.all(signs.map(([sign, before]) => restoreTakes(course, sign, before)));
  return signs.length ? { text: t`Published. The replaced takes are in the bin.`, undo } : { text: t`Published` };
}

function Corrections({ uploads }: { uploads: UploadView[] }) {
  const labels: Record<string, string> = { name: t`Name`, lesson: t`Lesson`, variant: t`Variant`, signer: t`Signer` };
  return (
    <Notice>
      <div class="stack tight import-trouble">
        <strong>{t`These files are in the course already. Publishing corrects them:`}</strong>
        <ul>
          {uploads.flatMap(({ id, path, corrections }) =>
            Object.entries(corrections).map(([label, [before, now]]) => (
              <li key={`${id} ${label}`}>
                {path} · {labels[label]}: {before || "–"} → {now}
              </li>
            )),
          )}
        </ul>
      </div>
    </Notice>
  );
}
