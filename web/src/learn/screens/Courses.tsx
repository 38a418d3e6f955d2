import { t } from "@lingui/core/macro";
import { api } from "../../shell/api";
import { inLanguage } from "../../shell/language";
import { me } from "../../shell/me";
import { chosenSensor } from "../../shell/preferences";
import { Slot } from "../../shell/Slot";
import { Portrait } from "../../signer/Portrait";
import { Badge, Loaded, Page, useLoad } from "../../ui";
import type { CourseSummary } from "../../wire";
import { courseUrl, titleOf } from "../course";
import { currentCourse } from "../preferences";
import { link, useScene } from "../useScene";
import { signCount } from "../wording";

function List({ courses, isNew }: { courses: CourseSummary[]; isNew: boolean }) {
  const urlOf = ({ name }: CourseSummary) => courseUrl(name, isNew ? "lesson" : "");
  // A teacher's own courses first, then the one with most to learn.
  const ordered = courses.toSorted(
    (a, b) => +a.model_written - +b.model_written || (a.model_written ? b.size - a.size : 0),
  );
  const actions = ordered.map((course) => link(course.name, titleOf(course), urlOf(course)));
  useScene({ title: t`Pick a course`, lines: [], actions });
  return (
    <ul class="courses plain">
      {ordered.map((course) => (
        <li key={course.name}>
          <a class="card tile course" href={urlOf(course)}>
            <Portrait course={course.name} />
            <div class="stack tight">
              <h2>{titleOf(course)}</h2>
              <p class="muted small">{inLanguage(course.descriptions)}</p>
              <div class="row">
                <Badge>{signCount(course.size)}</Badge>
                {course.name === currentCourse.value && <Badge tone="info">{t`Current`}</Badge>}
              </div>
            </div>
          </a>
        </li>
      ))}
    </ul>
  );
}

export default function Courses() {
  const courses = useLoad(() => api("GET /api/courses"), []);
  const isNew = chosenSensor.value === null;
  return (
    <Page
      title={isNew ? t`Learn to sign, hands on` : t`Pick a course`}
      lead={isNew && t`Watch a sign in 3D, make it yourself, and see at once what to change. Pick a course to begin.`}
    >
      <Slot name="home" />
      <Loaded from={courses}>{(list) => <List courses={list} isNew={isNew} />}</Loaded>
      {me.value?.teacher && (
        <p class="muted small">
          <a href="/studio">{t`Are you a teacher? Make a course of your own signs.`}</a>
        </p>
      )}
    </Page>
  );
}
