import { useState } from "preact/hooks";
import { titleOf } from "../learn/course";
import { api, path } from "../shell/api";
import { strings } from "../shell/strings";
import { Empty, FormDialog } from "../studio/parts";
import { common } from "../studio/strings";
import { Badge, Button, Field, Loaded, useLoad } from "../ui";
import type { ClassAssignment, CourseView, NewAssignment } from "../wire";
import type { PartProps } from "./Classroom";
import { CourseSelect } from "./CourseSelect";
import { dueText } from "./dates";

const t = strings({
  en: {
    assign: "Assign a lesson",
    confirm: "Assign",
    none: "Nothing is assigned",
    noneHint: "An assigned lesson appears on each learner's start screen until they have made all its signs.",
    lesson: "Lesson",
    whole: "The whole course",
    due: "Due date (optional)",
    finished: (done: number, all: number) => `${done} of ${all} learners have finished`,
    withdraw: "Withdraw",
    withdrawn: (title: string) => `Withdrew “${title}”.`,
  },
  ko: {
    assign: "과제 내기",
    confirm: "내기",
    none: "낸 과제가 없어요",
    noneHint: "과제로 낸 단원은 모든 수어를 해낼 때까지 학습자의 첫 화면에 보여요.",
    lesson: "단원",
    whole: "과정 전체",
    due: "기한 (선택)",
    finished: (done: number, all: number) => `${all}명 중 ${done}명 완료`,
    withdraw: "과제 취소",
    withdrawn: (title: string) => `과제를 취소했어요: ${title}`,
  },
});

const URL = "/api/classroom/assignments";
const assign = (assignment: NewAssignment) => api("POST", URL, assignment);

export function Assignments(props: PartProps) {
  const assignments = useLoad(() => api<ClassAssignment[]>("GET", URL), [props.view]);
  const [adding, setAdding] = useState(false);
  const add = (
    <div>
      <Button kind="primary" icon="plus" onClick={() => setAdding(true)}>
        {t.assign}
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
            <Empty icon="calendar" title={t.none}>
              <p class="muted">{t.noneHint}</p>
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
    work.run(() => api("DELETE", `${URL}/${id}`), {
      text: t.withdrawn(title),
      undo: () => assign({ course, lesson, due }),
    });
  };
  return (
    <section class="card stack">
      <div class="row spread">
        <div class="item-text">
          <h2>{title}</h2>
          <p class="muted">
            {[from && titleOf(from), common.signs(size), due && dueText(due)].filter(Boolean).join(" · ")}
          </p>
        </div>
        <Button small kind="quiet" aria-label={common.named(t.withdraw, title)} onClick={withdraw}>
          {t.withdraw}
        </Button>
      </div>
      <label class="stack tight">
        {t.finished(finished, members.length)}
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
  const loaded = useLoad(() => api<CourseView>("GET", path`/api/courses/${course}`), [course]).value;
  const lessons = loaded?.name === course ? loaded.lessons : [];
  const submit = async (fields: FormData) => {
    await assign({ course, lesson: String(fields.get("lesson")) || null, due: String(fields.get("due")) || null });
    work.tell({ text: common.saved });
  };
  return (
    <FormDialog title={t.assign} action={t.confirm} onSubmit={submit} onClose={onClose}>
      <CourseSelect courses={courses} value={course} onChange={setCourse} />
      <Field label={t.lesson}>
        <select name="lesson" key={lessons.map(({ id }) => id).join()}>
          {lessons.map((lesson) => (
            <option key={lesson.id} value={lesson.id}>
              {titleOf(lesson)}
            </option>
          ))}
          <option value="">{t.whole}</option>
        </select>
      </Field>
      <Field label={t.due}>
        <input name="due" type="date" />
      </Field>
    </FormDialog>
  );
}
