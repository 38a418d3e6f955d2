import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { titleOf } from "../learn/course";
import { api } from "../shell/api";
import { Field, useLoad } from "../ui";
import type { CourseSummary } from "../wire";

export function CourseSelect(props: { courses: CourseSummary[]; value: string; onChange: (name: string) => void }) {
  return (
    <Field label={t`Course`}>
      <select value={props.value} onChange={(event) => props.onChange(event.currentTarget.value)}>
        {props.courses.map((course) => (
          <option key={course.name} value={course.name}>
            {titleOf(course)}
          </option>
        ))}
      </select>
    </Field>
  );
}

/** Two fields, for a course and one of its lessons. `chosen` is undefined until the lessons are known. */
export function useLessonChoice(courses: CourseSummary[], first?: string | null) {
  const [course, setCourse] = useState((courses.find(({ name }) => name === first) ?? courses[0]).name);
  const [picked, setPicked] = useState<string>();
  const loaded = useLoad(() => api("GET /api/courses/{course}", { path: { course } }), [course]).value;
  const lessons = loaded?.name === course ? loaded.lessons : undefined;
  const lesson = picked ?? lessons?.[0]?.id ?? "";
  const changeCourse = (name: string) => {
    setCourse(name);
    setPicked(undefined);
  };
  const fields = (
    <>
      <CourseSelect courses={courses} value={course} onChange={changeCourse} />
      <Field label={t`Lesson`}>
        <select value={lesson} onChange={(event) => setPicked(event.currentTarget.value)}>
          {lessons?.map((each) => (
            <option key={each.id} value={each.id}>
              {titleOf(each)}
            </option>
          ))}
          <option value="">{t`The whole course`}</option>
        </select>
      </Field>
    </>
  );
  return { fields, chosen: lessons && { course, lesson: lesson || null } };
}
