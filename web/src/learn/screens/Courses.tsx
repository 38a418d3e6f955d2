import { plural, t } from "@lingui/core/macro";
import { api } from "../../shell/api";
import { inLanguage } from "../../shell/language";
import { Badge, Loaded, Notice, Page, useLoad } from "../../ui";
import type { CourseSummary } from "../../wire";
import { courseUrl, titleOf } from "../course";
import { currentCourse } from "../preferences";
import { link, useScene } from "../useScene";
import { grammarNotice } from "../wording";

function List({ courses }: { courses: CourseSummary[] }) {
  const written = courses.some((course) => course.model_written);
  const actions = courses.map((course) => link(course.name, titleOf(course), courseUrl(course.name)));
  useScene({ title: t`Pick a course`, lines: [], actions });
  return (
    <>
      <ul class="topics plain">
        {courses.map((course) => (
          <li key={course.name}>
            <a class="card tile course" href={courseUrl(course.name)}>
              <h2>{titleOf(course)}</h2>
              <p class="muted small">{inLanguage(course.descriptions)}</p>
              <div class="row">
                <Badge>{plural({ count: course.size }, { one: "# sign", other: "# signs" })}</Badge>
                {course.model_written && <Badge tone="warn">{t`AI-written, unreviewed`}</Badge>}
                {course.name === currentCourse.value && <Badge tone="info">{t`Current`}</Badge>}
              </div>
            </a>
          </li>
        ))}
      </ul>
      <Notice tone="plain">
        {written &&
          `${t`AI-written, unreviewed`}: ${t`These courses were written by an AI model and have not been reviewed by Deaf signers.`} `}
        {grammarNotice()}
      </Notice>
    </>
  );
}

export default function Courses() {
  const courses = useLoad(() => api("GET /api/courses"), []);
  return (
    <Page title={t`Pick a course`}>
      <Loaded from={courses}>{(list) => <List courses={list} />}</Loaded>
    </Page>
  );
}
