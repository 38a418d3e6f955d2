import { titleOf } from "../learn/course";
import { strings } from "../shell/strings";
import { Field } from "../ui";
import type { CourseSummary } from "../wire";

const t = strings({ en: { course: "Course" }, ko: { course: "과정" } });

export function CourseSelect(props: { courses: CourseSummary[]; value: string; onChange: (name: string) => void }) {
  return (
    <Field label={t.course}>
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
