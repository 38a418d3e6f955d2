import { plural, t } from "@lingui/core/macro";
import { errorText } from "../shell/errors";
import { Button, Notice } from "../ui";
import type { UploadView } from "../wire";
import { discardUploads, isPublished, isWaiting } from "./api";
import { reconnecting, sending, unsent } from "./uploader";
import type { Work } from "./useWork";

/** Of the progress bar. Finding the signs takes much longer. */
const SENDING_SHARE = 0.15;

function cause(upload: UploadView): string {
  return upload.error ? errorText({ ...upload, text: upload.error }) : (unsent.value[upload.id] ?? "");
}

interface Props {
  course: string;
  uploads: UploadView[];
  work: Work;
}

export function ImportStatus({ course, uploads, work }: Props) {
  const inState = (wanted: UploadView["state"]) => uploads.filter(({ state }) => state === wanted);
  const [failed, unfinished] = [inState("failed"), inState("uploading")];
  const unchanged = uploads.filter((upload) => isPublished(upload) && !isWaiting(upload));
  const onlyTables = uploads.length > 0 && uploads.every(({ is_table, state }) => is_table && state === "ready");
  const files = uploads.filter(({ is_table }) => !is_table);
  const done = files.filter(({ state }) => state === "ready" || state === "failed").length;
  const sent = files.reduce((sum, { received, size }) => sum + (size ? received / size : 1), 0);
  return (
    <>
      {(sending.value > 0 || inState("preparing").length > 0) && (
        <div class="card stack">
          <label class="stack tight">
            <strong>{t`Finding the signs: ${done} of ${{ all: files.length }} files done`}</strong>
            <progress max={files.length} value={SENDING_SHARE * sent + (1 - SENDING_SHARE) * done} />
          </label>
          <p class="muted small" role="status">
            {reconnecting.value
              ? t`The server does not answer. Sending goes on when it is back.`
              : sending.value
                ? t`Keep this page open while the files are sent. You can name signs meanwhile.`
                : t`All files have arrived. A long video takes minutes: you can name signs meanwhile, or come back later.`}
          </p>
        </div>
      )}
      {!sending.value && (
        <Trouble
          tone="warn"
          title={t`These files did not arrive whole. Choose the same files or folder again, and only the rest is sent.`}
          course={course}
          uploads={unfinished}
          work={work}
        />
      )}
      {(unchanged.length > 0 || onlyTables) && (
        <Notice>
          <div class="row">
            {onlyTables
              ? t`The table has been read. Drop the videos that it names, published ones too, and it corrects their signs.`
              : plural(
                  { count: unchanged.length },
                  {
                    one: "# file is in the course already, and stays as you have edited it.",
                    other: "# files are in the course already, and stay as you have edited them.",
                  },
                )}
            <Button small onClick={() => work.run(() => discardUploads(course, onlyTables ? uploads : unchanged))}>
              {t`Dismiss`}
            </Button>
          </div>
        </Notice>
      )}
      <Trouble
        tone="bad"
        title={plural(
          { count: failed.length },
          { one: "# file could not be used", other: "# files could not be used" },
        )}
        course={course}
        uploads={failed}
        work={work}
      />
    </>
  );
}

function Trouble({ tone, title, course, uploads, work }: Props & { tone: "warn" | "bad"; title: string }) {
  return uploads.length ? (
    <Notice tone={tone}>
      <div class="stack tight import-trouble">
        <strong>{title}</strong>
        <ul>
          {uploads.map((upload) => (
            <li key={upload.id}>{[upload.path, cause(upload)].filter(Boolean).join(": ")}</li>
          ))}
        </ul>
        <Button small onClick={() => work.run(() => discardUploads(course, uploads))}>
          {t`Leave these out`}
        </Button>
      </div>
    </Notice>
  ) : null;
}
