import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { titleOf } from "../learn/course";
import { api } from "../shell/api";
import { Button, Card, Field } from "../ui";
import type { StudioCourse, StudioLesson } from "../wire";
import { changeCourse, changeLesson, signsOf } from "./api";
import { CopyLessons } from "./CopyLessons";
import { Check, Empty, FormDialog } from "./parts";
import { Reorderable } from "./Reorderable";
import { matches } from "./SignList";
import type { Work } from "./useWork";

export function Lessons({ course, work }: { course: StudioCourse; work: Work }) {
  const [editing, setEditing] = useState<{ lesson?: StudioLesson } | null>(null);
  const [copying, setCopying] = useState(false);
  const lessons = course.lessons.filter((lesson) => !lesson.deleted);
  const names = new Map(signsOf(course).map(({ id, name }) => [id, name]));
  const remove = (lesson: StudioLesson) => {
    const undo = () => changeLesson(course.name, lesson.id, { deleted: false });
    work.run(() => changeLesson(course.name, lesson.id, { deleted: true }), {
      text: t`Deleted “${{ name: titleOf(lesson) }}”.`,
      undo,
    });
  };
  const create = (
    <div class="row">
      <Button kind="primary" icon="plus" onClick={() => setEditing({})}>
        {t`New lesson`}
      </Button>
      <Button onClick={() => setCopying(true)}>{t`From another course`}</Button>
    </div>
  );
  return (
    <>
      {lessons.length ? (
        <Card>
          {create}
          <Reorderable
            items={lessons}
            nameOf={titleOf}
            onOrder={(ids) => work.run(() => changeCourse(course.name, { lesson_order: ids }))}
          >
            {(lesson) => (
              <>
                <div class="item-text">
                  <strong>{titleOf(lesson)}</strong>
                  <span class="muted small one-line">
                    {lesson.signs.flatMap((id) => names.get(id) ?? []).join(", ")}
                  </span>
                </div>
                <Button
                  small
                  kind="quiet"
                  icon="edit"
                  aria-label={t`${{ action: t`Edit` }}: ${{ name: titleOf(lesson) }}`}
                  onClick={() => setEditing({ lesson })}
                />
                <Button
                  small
                  kind="quiet"
                  icon="trash"
                  aria-label={t`${{ action: t`Delete` }}: ${{ name: titleOf(lesson) }}`}
                  onClick={() => remove(lesson)}
                />
              </>
            )}
          </Reorderable>
        </Card>
      ) : (
        <Empty icon="calendar" title={t`No lessons yet`}>
          <p class="muted">{t`A lesson is a handful of signs that learners study together, and that you can assign.`}</p>
          {create}
        </Empty>
      )}
      {copying && <CopyLessons into={course.name} work={work} onClose={() => setCopying(false)} />}
      {editing && <LessonDialog course={course} lesson={editing.lesson} work={work} onClose={() => setEditing(null)} />}
    </>
  );
}

interface LessonDialogProps {
  course: StudioCourse;
  lesson?: StudioLesson;
  work: Work;
  onClose: () => void;
}

function LessonDialog({ course, lesson, work, onClose }: LessonDialogProps) {
  const [chosen, setChosen] = useState(lesson?.signs ?? []);
  const [query, setQuery] = useState("");
  const signs = signsOf(course);
  const first = new Set(lesson?.signs);
  const ordered = chosen.flatMap((id) => signs.find((sign) => sign.id === id) ?? []);
  const save = async (fields: FormData) => {
    const title = String(fields.get("title"));
    if (lesson)
      await changeLesson(course.name, lesson.id, { title: title === titleOf(lesson) ? null : title, signs: chosen });
    else
      await api("POST /api/studio/courses/{course}/lessons", {
        path: { course: course.name },
        body: { title, signs: chosen },
      });
    work.tell({ text: t`Saved` });
  };
  const reorder = async (ids: string[]) => {
    setChosen([...new Set([...ids, ...chosen])]);
    return true;
  };
  return (
    <FormDialog title={lesson ? t`Edit the lesson` : t`New lesson`} action={t`Save`} onSubmit={save} onClose={onClose}>
      <Field label={t`Title`}>
        <input name="title" required maxLength={200} defaultValue={lesson && titleOf(lesson)} />
      </Field>
      <input
        type="search"
        aria-label={t`Find a sign`}
        placeholder={t`Find a sign`}
        onInput={(event) => setQuery(event.currentTarget.value)}
      />
      <div class="sign-picker">
        {signs
          .toSorted((a, b) => Number(first.has(b.id)) - Number(first.has(a.id)))
          .filter((sign) => matches(sign, query))
          .map(({ id, name }) => (
            <Check
              key={id}
              label={name}
              checked={chosen.includes(id)}
              onChange={(on) => setChosen(on ? [...chosen, id] : chosen.filter((other) => other !== id))}
            />
          ))}
      </div>
      <details class="disclosure">
        <summary>{t`Signs in this lesson (${{ count: ordered.length }})`}</summary>
        <Reorderable items={ordered} nameOf={(sign) => sign.name} onOrder={reorder}>
          {(sign) => <span class="item-text">{sign.name}</span>}
        </Reorderable>
      </details>
    </FormDialog>
  );
}
