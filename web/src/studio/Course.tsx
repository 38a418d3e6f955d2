import { api, path } from "../shell/api";
import type { Params } from "../shell/router";
import { strings } from "../shell/strings";
import { LinkButton, Loaded, Notice, Page, useLoad } from "../ui";
import type { UploadView } from "../wire";
import { loadCourse, signsOf } from "./api";
import { CourseSettings } from "./CourseSettings";
import { Lessons } from "./Lessons";
import { Back, chosenView, Tabs } from "./parts";
import { section } from "./routes";
import { SignList } from "./SignList";
import { common } from "./strings";
import { uploadsUrl } from "./uploader";
import { Toast, useWork } from "./useWork";

const t = strings({
  en: {
    parts: "Parts of the course",
    views: { signs: "Signs", lessons: "Lessons", settings: "Share and settings" },
    practise: "Try it as a learner",
    waiting: (count: number) => `Files not yet published: ${count}.`,
    goOn: "Continue the import",
  },
  ko: {
    parts: "과정 메뉴",
    views: { signs: "수어", lessons: "단원", settings: "공유와 설정" },
    practise: "학습자로 해 보기",
    waiting: (count: number) => `아직 게시하지 않은 파일이 ${count}개 있어요.`,
    goOn: "가져오기 계속하기",
  },
});

export default function Course({ params }: { params: Params }) {
  const loaded = useLoad(() => loadCourse(params.course), []);
  const uploads = useLoad(() => api<UploadView[]>("GET", uploadsUrl(params.course)), []).value ?? [];
  const work = useWork(loaded.reload);
  const view = chosenView(t.views, "signs");
  const addUrl = path`/studio/${params.course}/add`;
  const waiting = uploads.filter(({ state }) => state !== "failed").length;
  return (
    <>
      <Back href="/studio">{section.studio}</Back>
      <Loaded from={loaded}>
        {(course) => (
          <Page
            title={course.title}
            lead={common.signs(signsOf(course).length)}
            actions={
              <>
                {signsOf(course).length > 0 && <LinkButton href={path`/learn/${course.name}`}>{t.practise}</LinkButton>}
                <LinkButton href={addUrl} kind={view === "signs" ? "primary" : "plain"} icon="plus">
                  {common.addSigns}
                </LinkButton>
              </>
            }
          >
            {waiting > 0 && (
              <Notice>
                {t.waiting(waiting)} <a href={addUrl}>{t.goOn}</a>
              </Notice>
            )}
            <Tabs label={t.parts} views={t.views} current={view} />
            {view === "signs" && <SignList course={course} work={work} />}
            {view === "lessons" && <Lessons course={course} work={work} />}
            {view === "settings" && <CourseSettings course={course} work={work} />}
          </Page>
        )}
      </Loaded>
      <Toast work={work} />
    </>
  );
}
