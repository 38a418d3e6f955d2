import { plural, t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { titleOf } from "../learn/course";
import { api } from "../shell/api";
import { Empty, FormDialog } from "../studio/parts";
import { Badge, Button, Field, Loaded, useLoad } from "../ui";
import type { ClassAssignment, NewAssignment } from "../wire";
import type { PartProps } from "./Classroom";
import { CourseSelect } from "./CourseSelect";
import { dueText } from "./dates";

const assign = (assignment: NewAssignment) => api("POST /api/classroom/assignments", { body: assignment });

export function Assignments(props: PartProps) {
  const assignments = useLoad(() => api("GET /api/classroom/assignments"), [props.view]);
  const [adding, setAdding] = useState(false);
  const add = (
    <div>
      <Button kind="primary" icon="plus" onClick={() => setAdding(true)}>
        {t`Assign a lesson`}
      </Button>
    </div>
  );
  return (
    <>
      <Loaded from={assignments}>
        {(all) =>
          all.length ? (
            <>
              {add}
              {all.map((each) => (
                <Assigned key={each.id} assignment={each} {...props} />
              ))}
            </>
          ) : (
            <Empty icon="calendar" title={t`Nothing is assigned`}>
              <p class="muted">{t`An assigned lesson appears on each learner's start screen until they have made all its signs.`}</p>
              {add}
            </Empty>
          )
        }
      </Loaded>
      {adding && <AssignDialog {...props} onClose={() => setAdding(false)} />}
    </>
  );
}

function Assigned({ assignment, view: { members }, courses, work }: PartProps & { assignment: ClassAssignment }) {
  const { id, course, lesson, due, size, done } = assignment;
  const title = titleOf(assignment);
  const from = lesson && courses.find(({ name }) => name === course);
  const finished = members.filter((member) => done[member.id] === size).length;
  const withdraw = () => {
    work.run(() => api("DELETE /api/classroom/assignments/{assignment}", { path: { assignment: id } }), {
      text: t`Withdrew “${title}”.`,
      undo: () => assign({ course, lesson, due }),
    });
  };
  return (
    <section class="card stack">
      <div class="row spread">
        <div class="item-text">
          <h2>{title}</h2>
          <p class="muted">
            {[from && titleOf(from), plural({ count: size }, { one: "# sign", other: "# signs" }), due && dueText(due)]
              .filter(Boolean)
              .join(" · ")}
          </p>
        </div>
        <Button small kind="quiet" aria-label={t`${{ action: t`Withdraw` }}: ${{ name: title }}`} onClick={withdraw}>
          {t`Withdraw`}
        </Button>
      </div>
      <label class="stack tight">
        {t`${{ done: finished }} of ${{ all: members.length }} learners have finished`}
        <progress max={members.length || 1} value={finished} />
      </label>
      <ul class="plain row learner-badges">
        {members.map((member) => (
          <li key={member.id}>
            <Badge tone={done[member.id] === size ? "good" : done[member.id] ? "info" : "plain"}>
              {member.name} {done[member.id] ?? 0}/{size}
            </Badge>
          </li>
        ))}
      </ul>
    </section>
  );
}

function AssignDialog({ courses, work, onClose }: PartProps & { onClose: () => void }) {
  const [course, setCourse] = useState(courses[0].name);
  const loaded = useLoad(() => api("GET /api/courses/{course}", { path: { course } }), [course]).value;
  const lessons = loaded?.name === course ? loaded.lessons : [];
  const submit = async (fields: FormData) => {
    await assign({ course, lesson: String(fields.get("lesson")) || null, due: String(fields.get("due")) || null });
    work.tell({ text: t`Saved` });
  };
  return (
    <FormDialog title={t`Assign a lesson`} action={t`Assign`} onSubmit={submit} onClose={onClose}>
      <CourseSelect courses={courses} value={course} onChange={setCourse} />
      <Field label={t`Lesson`}>
        <select name="lesson" key={lessons.map(({ id }) => id).join()}>
          {lessons.map((lesson) => (
            <option key={lesson.id} value={lesson.id}>
              {titleOf(lesson)}
            </option>
          ))}
          <option value="">{t`The whole course`}</option>
        </select>
      </Field>
      <Field label={t`Due date (optional)`}>
        <input name="due" type="date" />
      </Field>
    </FormDialog>
  );
}
