import { api } from "../../shell/api";
import { inLanguage, strings } from "../../shell/strings";
import { Badge, Loaded, Notice, Page, useLoad } from "../../ui";
import type { CourseSummary } from "../../wire";
import { courseUrl, titleOf } from "../course";
import { currentCourse } from "../preferences";
import { common } from "../strings";
import { link, useScene } from "../useScene";

const t = strings({
  en: {
    title: "Pick a course",
    current: "Current",
    unreviewed: "AI-written, unreviewed",
    notice: "These courses were written by an AI model and have not been reviewed by Deaf signers.",
  },
  ko: {
    title: "과정을 골라 주세요",
    current: "배우는 중",
    unreviewed: "AI 작성 · 미검수",
    notice: "이 과정들은 AI 모델이 작성했으며 농인의 검수를 받지 않았어요.",
  },
});

function List({ courses }: { courses: CourseSummary[] }) {
  const written = courses.some((course) => course.model_written);
  const actions = courses.map((course) => link(course.name, titleOf(course), courseUrl(course.name)));
  useScene({ title: t.title, lines: [], actions });
  return (
    <>
      <ul class="topics plain">
        {courses.map((course) => (
          <li key={course.name}>
            <a class="card tile course" href={courseUrl(course.name)}>
              <h2>{titleOf(course)}</h2>
              <p class="muted small">{inLanguage(course.descriptions)}</p>
              <div class="row">
                <Badge>{common.signs(course.size)}</Badge>
                {course.model_written && <Badge tone="warn">{t.unreviewed}</Badge>}
                {course.name === currentCourse.value && <Badge tone="info">{t.current}</Badge>}
              </div>
            </a>
          </li>
        ))}
      </ul>
      <Notice tone="plain">
        {written && `${t.unreviewed}: ${t.notice} `}
        {common.grammar}
      </Notice>
    </>
  );
}

export default function Courses() {
  const courses = useLoad(() => api<CourseSummary[]>("GET", "/api/courses"), []);
  return (
    <Page title={t.title}>
      <Loaded from={courses}>{(list) => <List courses={list} />}</Loaded>
    </Page>
  );
}
