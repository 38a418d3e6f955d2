import { useState } from "preact/hooks";
import { titleOf } from "../learn/course";
import { api } from "../shell/api";
import { strings } from "../shell/strings";
import { Button, Card, Field } from "../ui";
import type { StudioCourse, StudioLesson } from "../wire";
import { changeCourse, changeLesson, courseUrl, signsOf } from "./api";
import { Check, Empty, FormDialog } from "./parts";
import { Reorderable } from "./Reorderable";
import { matches } from "./SignList";
import { common } from "./strings";
import type { Work } from "./useWork";

const t = strings({
  en: {
    create: "New lesson",
    edit: "Edit",
    editing: "Edit the lesson",
    save: "Save",
    none: "No lessons yet",
    noneHint: "A lesson is a handful of signs that learners study together, and that you can assign.",
    search: "Find a sign",
    chosen: (count: number) => `Signs in this lesson (${count})`,
  },
  ko: {
    create: "새 단원",
    edit: "편집",
    editing: "단원 편집",
    save: "저장",
    none: "아직 단원이 없어요",
    noneHint: "단원은 함께 배우는 수어 묶음이에요. 과제로 낼 수도 있어요.",
    search: "수어 찾기",
    chosen: (count: number) => `이 단원의 수어 (${count})`,
  },
});

export function Lessons({ course, work }: { course: StudioCourse; work: Work }) {
  const [editing, setEditing] = useState<{ lesson?: StudioLesson } | null>(null);
  const lessons = course.lessons.filter((lesson) => !lesson.deleted);
  const names = new Map(signsOf(course).map(({ id, name }) => [id, name]));
  const remove = (lesson: StudioLesson) => {
    const undo = () => changeLesson(course.name, lesson.id, { deleted: false });
    work.run(() => changeLesson(course.name, lesson.id, { deleted: true }), {
      text: common.deleted(titleOf(lesson)),
      undo,
    });
  };
  const create = (
    <div>
      <Button kind="primary" icon="plus" onClick={() => setEditing({})}>
        {t.create}
      </Button>
    </div>
  );
  return (
    <>
      {lessons.length ? (
        <Card>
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
                  aria-label={common.named(t.edit, titleOf(lesson))}
                  onClick={() => setEditing({ lesson })}
                />
                <Button
                  small
                  kind="quiet"
                  icon="trash"
                  aria-label={common.named(common.delete, titleOf(lesson))}
                  onClick={() => remove(lesson)}
                />
              </>
            )}
          </Reorderable>
          {create}
        </Card>
      ) : (
        <Empty icon="calendar" title={t.none}>
          <p class="muted">{t.noneHint}</p>
          {create}
        </Empty>
      )}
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
  const ordered = chosen.flatMap((id) => signs.find((sign) => sign.id === id) ?? []);
  const save = async (fields: FormData) => {
    const title = String(fields.get("title"));
    if (lesson)
      await changeLesson(course.name, lesson.id, { title: title === titleOf(lesson) ? null : title, signs: chosen });
    else await api("POST", `${courseUrl(course.name)}/lessons`, { title, signs: chosen });
    work.tell({ text: common.saved });
  };
  const reorder = async (ids: string[]) => {
    setChosen([...new Set([...ids, ...chosen])]);
    return true;
  };
  return (
    <FormDialog title={lesson ? t.editing : t.create} action={t.save} onSubmit={save} onClose={onClose}>
      <Field label={common.title}>
        <input name="title" required maxLength={200} defaultValue={lesson && titleOf(lesson)} />
      </Field>
      <input
        type="search"
        aria-label={t.search}
        placeholder={t.search}
        onInput={(event) => setQuery(event.currentTarget.value)}
      />
      <div class="sign-picker">
        {signs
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
      <details>
        <summary>{t.chosen(ordered.length)}</summary>
        <Reorderable items={ordered} nameOf={(sign) => sign.name} onOrder={reorder}>
          {(sign) => <span class="item-text">{sign.name}</span>}
        </Reorderable>
      </details>
    </FormDialog>
  );
}
