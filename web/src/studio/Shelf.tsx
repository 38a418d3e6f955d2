import { useState } from "preact/hooks";
import { titleOf } from "../learn/course";
import { api, path } from "../shell/api";
import { navigate } from "../shell/router";
import { strings } from "../shell/strings";
import { Button, Card, Field, Loaded, Notice, Page, useLoad } from "../ui";
import type { CourseName, ShelvedCourse } from "../wire";
import { createCourse, loadShelf } from "./api";
import { worded } from "./messages";
import { Empty, FileButton, FormDialog } from "./parts";
import { section } from "./routes";
import { common } from "./strings";
import { Toast, useWork } from "./useWork";

const t = strings({
  en: {
    lead: "Make a course in any sign language. Show each sign once.",
    create: "New course",
    confirm: "Create",
    example: "For example: Nepali Sign Language, week 1",
    importFile: "Import a course file",
    importing: "Importing the course…",
    own: "Your courses",
    none: "No course of your own yet",
    noneHint: "Start a new one from your videos, or copy a built-in course and replace its signs with yours.",
    builtin: "Start from a built-in course",
    builtinHint:
      "These are model-written, and Deaf signers have not reviewed them. In a copy you can replace any sign.",
    copy: "Copy",
    copyOf: (title: string) => `${title} (my copy)`,
    bin: "Deleted courses",
    binHint: "Each is kept for 30 days.",
  },
  ko: {
    lead: "어떤 수어로든 과정을 만들어 보세요. 수어마다 한 번만 보여 주면 돼요.",
    create: "새 과정",
    confirm: "만들기",
    example: "예: 한국 수어 1주차",
    importFile: "과정 파일 가져오기",
    importing: "과정을 가져오는 중…",
    own: "내 과정",
    none: "아직 만든 과정이 없어요",
    noneHint: "영상으로 새 과정을 만들거나, 기본 과정을 복사해 내 수어로 바꿔 보세요.",
    builtin: "기본 과정에서 시작하기",
    builtinHint: "AI 모델이 작성했고 농인의 검수를 받지 않았어요. 복사본에서는 어떤 수어든 바꿀 수 있어요.",
    copy: "복사",
    copyOf: (title: string) => `${title} (복사본)`,
    bin: "삭제한 과정",
    binHint: "30일 동안 보관해요.",
  },
});

export default function Shelf() {
  const shelf = useLoad(loadShelf, []);
  const work = useWork(shelf.reload);
  const [making, setMaking] = useState<{ from?: ShelvedCourse } | null>(null);
  const [importing, setImporting] = useState(false);

  const importFile = async (file: File) => {
    setImporting(true);
    await work.run(async () =>
      navigate(path`/studio/${(await api<CourseName>("POST", "/api/studio/archives", file)).name}`),
    );
    setImporting(false);
  };
  const create = async (fields: FormData) => {
    const name = await createCourse(String(fields.get("title")), making?.from?.name);
    navigate(path`/studio/${name}` + (making?.from ? "" : "/add"));
  };
  const actions = (
    <>
      <FileButton onFiles={(files) => importFile(files[0])}>{t.importFile}</FileButton>
      <Button kind="primary" icon="plus" onClick={() => setMaking({})}>
        {t.create}
      </Button>
    </>
  );
  return (
    <Page title={section.studio} lead={t.lead} actions={actions}>
      {importing && <Notice>{t.importing}</Notice>}
      <Loaded from={shelf}>
        {({ courses, deleted }) => (
          <>
            <OwnCourses courses={courses.filter((course) => !course.builtin)} />
            <Card title={t.builtin}>
              <p class="muted">{t.builtinHint}</p>
              <ul class="plain item-rows">
                {courses
                  .filter((course) => course.builtin)
                  .map((course) => (
                    <li key={course.name}>
                      <div class="item-text">
                        <strong>{titleOf(course)}</strong>
                        <span class="muted small">{common.signs(course.size)}</span>
                      </div>
                      <Button
                        small
                        aria-label={common.named(t.copy, titleOf(course))}
                        onClick={() => setMaking({ from: course })}
                      >
                        {t.copy}
                      </Button>
                    </li>
                  ))}
              </ul>
            </Card>
            {deleted.length > 0 && (
              <Card title={t.bin}>
                <p class="muted">{t.binHint}</p>
                <ul class="plain item-rows">
                  {deleted.map((name) => (
                    <li key={name}>
                      <span class="item-text">{name}</span>
                      <Button
                        small
                        aria-label={common.named(common.restore, name)}
                        onClick={() => work.run(() => api("POST", path`/api/studio/deleted/${name}/restore`))}
                      >
                        {common.restore}
                      </Button>
                    </li>
                  ))}
                </ul>
              </Card>
            )}
          </>
        )}
      </Loaded>
      {making && (
        <FormDialog title={t.create} action={t.confirm} onSubmit={create} onClose={() => setMaking(null)}>
          <Field label={common.title} hint={t.example}>
            <input name="title" required maxLength={200} defaultValue={making.from && t.copyOf(titleOf(making.from))} />
          </Field>
        </FormDialog>
      )}
      <Toast work={work} />
    </Page>
  );
}

function OwnCourses({ courses }: { courses: ShelvedCourse[] }) {
  if (!courses.length) {
    return (
      <Empty icon="camera" title={t.none}>
        <p class="muted">{t.noneHint}</p>
      </Empty>
    );
  }
  return (
    <ul class="plain grid" aria-label={t.own}>
      {courses.map((course) => (
        <li key={course.name}>
          {course.problem ? (
            <Notice tone="warn">{worded(course.problem)}</Notice>
          ) : (
            <a class="card shelf-course" href={path`/studio/${course.name}`}>
              <h2>{titleOf(course)}</h2>
              <span class="muted">{common.signs(course.size)}</span>
            </a>
          )}
        </li>
      ))}
    </ul>
  );
}
