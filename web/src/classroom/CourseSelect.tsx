import { t } from "@lingui/core/macro";
import { titleOf } from "../learn/course";
import { Field } from "../ui";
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
