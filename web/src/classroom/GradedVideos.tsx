import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { api, apiUrl } from "../shell/api";
import { errorText } from "../shell/errors";
import { FormDialog } from "../studio/parts";
import type { Work } from "../studio/useWork";
import { Badge, Button, LinkButton, Notice } from "../ui";
import type { BatchRow, BatchView } from "../wire";
import { shortDate } from "./dates";

export function GradedVideos({ batch, work, reload }: { batch: BatchView; work: Work; reload: () => void }) {
  const { title, rows, progress, problem } = batch;
  const [deleting, setDeleting] = useState(false);
  const path = { batch: batch.id };
  const file = (name: string) =>
    apiUrl("GET /api/classroom/batches/{batch}/report/{name}", { path: { ...path, name } });
  const start = () => work.run(() => api("POST /api/classroom/batches/{batch}/start", { path })).then(reload);
  const remove = () => api("DELETE /api/classroom/batches/{batch}", { path }).then(reload);
  return (
    <section class="card stack">
      <div class="row spread">
        <h2>{`${title} · ${shortDate(batch.at)}`}</h2>
        <Button
          small
          kind="quiet"
          icon="trash"
          aria-label={t`${{ action: t`Delete` }}: ${{ name: title }}`}
          onClick={() => setDeleting(true)}
        />
      </div>
      {progress && (
        <label class="stack tight">
          {t`Graded ${{ done: progress[0] }} of ${{ all: progress[1] }} files. You may leave this page.`}
          <progress value={progress[0]} max={progress[1] || 1} />
        </label>
      )}
      {!progress && !rows && (
        <Notice tone="bad">
          <div class="row">
            {problem ? errorText({ ...batch, text: problem }) : t`This was interrupted, and files may be missing.`}
            <Button small onClick={start}>
              {t`Try again`}
            </Button>
          </div>
        </Notice>
      )}
      {rows && (
        <>
          <div class="row">
            <LinkButton kind="primary" icon="play" target="_blank" href={file("index.html")}>
              {t`Watch with the verdicts`}
            </LinkButton>
            <LinkButton icon="download" download href={file("grades.csv")}>
              {t`Export CSV`}
            </LinkButton>
            {batch.has_roster && (
              <LinkButton icon="download" download href={file("roster.csv")}>
                {t`Roster with scores`}
              </LinkButton>
            )}
          </div>
          <Scores rows={rows} size={batch.size} />
        </>
      )}
      {deleting && (
        <FormDialog
          title={t`Delete “${{ name: title }}”?`}
          action={t`Delete`}
          danger
          onSubmit={remove}
          onClose={() => setDeleting(false)}
        >
          <p>{t`These videos and their grades are removed from this server.`}</p>
        </FormDialog>
      )}
    </section>
  );
}

function Scores({ rows, size }: { rows: BatchRow[]; size: number }) {
  return (
    <table class="video-scores">
      <thead>
        <tr>
          <th>{t`Student`}</th>
          <th>{t`Score`}</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ name, status, score, late, doubts, unlisted }, place) => (
          <tr key={place}>
            <th scope="row">{name}</th>
            <td>
              <div class="row">
                {score !== null
                  ? `${score}/${size}`
                  : status === "unreadable"
                    ? t`Could not be judged`
                    : t`Not handed in`}
                {late && <Badge tone="warn">{t`Late`}</Badge>}
                {doubts > 0 && <Badge tone="info">{t`Doubtful`}</Badge>}
                {unlisted && <Badge>{t`Not on the roster`}</Badge>}
              </div>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
