import { api } from "../shell/api";
import { strings } from "../shell/strings";
import { Button, Notice } from "../ui";
import type { UploadView } from "../wire";
import { worded } from "./messages";
import { reconnecting, sending, unsent, uploadsUrl } from "./uploader";
import type { Work } from "./useWork";

const t = strings({
  en: {
    progress: (done: number, all: number) => `Finding the signs: ${done} of ${all} files done`,
    stay: "Keep this page open while the files are sent. You can name signs meanwhile.",
    leave: "All files have arrived. A long video takes minutes: you can name signs meanwhile, or come back later.",
    reconnecting: "The server does not answer. Sending goes on when it is back.",
    interrupted: "These files did not arrive whole. Choose the same files or folder again, and only the rest is sent.",
    failed: (count: number) => (count === 1 ? "1 file could not be used" : `${count} files could not be used`),
    dismiss: "Leave these out",
  },
  ko: {
    progress: (done: number, all: number) => `수어를 찾는 중: 파일 ${all}개 중 ${done}개 완료`,
    stay: "파일을 보내는 동안 이 페이지를 열어 두세요. 그동안 이름을 붙여도 돼요.",
    leave: "파일이 모두 도착했어요. 긴 영상은 몇 분 걸리니 그동안 이름을 붙이거나 나중에 다시 와도 돼요.",
    reconnecting: "서버가 응답하지 않아요. 다시 연결되면 이어서 보내요.",
    interrupted: "다음 파일이 끝까지 전송되지 않았어요. 같은 파일이나 폴더를 다시 고르면 남은 부분만 보내요.",
    failed: (count: number) => `파일 ${count}개를 사용할 수 없어요`,
    dismiss: "이 파일들 빼기",
  },
});

function cause(upload: UploadView): string {
  const given = upload.error ?? unsent.value[upload.id];
  return given ? worded(given) : "";
}

interface Props {
  course: string;
  uploads: UploadView[];
  work: Work;
}

export function ImportStatus({ course, uploads, work }: Props) {
  const inState = (wanted: UploadView["state"]) => uploads.filter(({ state }) => state === wanted);
  const [failed, unfinished] = [inState("failed"), inState("uploading")];
  const done = failed.length + inState("ready").length;
  const sent = uploads.reduce((sum, { received, size }) => sum + (size ? received / size : 1), 0);
  return (
    <>
      {(sending.value > 0 || inState("preparing").length > 0) && (
        <div class="card stack">
          <label class="stack tight">
            <strong>{t.progress(done, uploads.length)}</strong>
            <progress max={2 * uploads.length} value={sent + done} />
          </label>
          <p class="muted small" role="status">
            {reconnecting.value ? t.reconnecting : sending.value ? t.stay : t.leave}
          </p>
        </div>
      )}
      {!sending.value && <Trouble tone="warn" title={t.interrupted} course={course} uploads={unfinished} work={work} />}
      <Trouble tone="bad" title={t.failed(failed.length)} course={course} uploads={failed} work={work} />
    </>
  );
}

function Trouble({ tone, title, course, uploads, work }: Props & { tone: "warn" | "bad"; title: string }) {
  const dismiss = async () => {
    for (const { id } of uploads) await api("DELETE", `${uploadsUrl(course)}/${id}`);
  };
  return uploads.length ? (
    <Notice tone={tone}>
      <div class="stack tight import-trouble">
        <strong>{title}</strong>
        <ul>
          {uploads.map((upload) => (
            <li key={upload.id}>{[upload.path, cause(upload)].filter(Boolean).join(": ")}</li>
          ))}
        </ul>
        <Button small onClick={() => work.run(dismiss)}>
          {t.dismiss}
        </Button>
      </div>
    </Notice>
  ) : null;
}
