import { plural, t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { titleOf } from "../learn/course";
import { api } from "../shell/api";
import { Field, Loaded, useLoad } from "../ui";
import { loadShelf } from "./api";
import { Check, FormDialog } from "./parts";
import type { Work } from "./useWork";

/** Copies lessons of another course, with their signs, into the course `into`. */
export function CopyLessons({ into, work, onClose }: { into: string; work: Work; onClose: () => void }) {
  const shelf = useLoad(loadShelf, []);
  const [course, setCourse] = useState("");
  const [chosen, setChosen] = useState<string[]>([]);
  const source = useLoad(async () => course && api("GET /api/courses/{course}", { path: { course } }), [course]);
  const shown = source.value && source.value.name === course ? source.value : undefined;
  const copy = async () => {
    const lessons = shown?.lessons.map(({ id }) => id).filter((id) => chosen.includes(id)) ?? [];
    if (!lessons.length) throw new Error(t`Tick the lessons that you want.`);
    const { names } = await api("POST /api/studio/courses/{course}/lessons/copies", {
      path: { course: into },
      body: { course, lessons },
    });
    work.tell(
      names.length
        ? { text: t`Added. The lessons use your own signs for: ${{ names: names.join(", ") }}.`, stays: true }
        : { text: t`Added` },
    );
  };
  const names = new Map(shown?.signs.map(({ id, name }) => [id, name]));
  return (
    <FormDialog title={t`Lessons from another course`} action={t`Add`} onSubmit={copy} onClose={onClose}>
      <Loaded from={shelf}>
        {({ courses }) => (
          <Field label={t`Course`} hint={t`You get copies, which you can change without changing that course.`}>
            <select
              required
              value={course}
              onChange={(event) => {
                setCourse(event.currentTarget.value);
                setChosen([]);
              }}
            >
              <option value="">{t`Choose a course`}</option>
              {courses
                .filter(({ name, size }) => size > 0 && name !== into)
                .map((each) => (
                  <option key={each.name} value={each.name}>
                    {titleOf(each)} ({plural({ count: each.size }, { one: "# sign", other: "# signs" })})
                  </option>
                ))}
            </select>
          </Field>
        )}
      </Loaded>
      <Loaded from={source}>
        {() =>
          shown && (
            <div class="lesson-picker">
              {!shown.lessons.length && <p class="muted">{t`That course has no lessons.`}</p>}
              {shown.lessons.map((lesson) => (
                <Check
                  key={lesson.id}
                  label={titleOf(lesson)}
                  hint={lesson.signs.map((id) => names.get(id)).join(", ")}
                  checked={chosen.includes(lesson.id)}
                  onChange={(on) => setChosen(on ? [...chosen, lesson.id] : chosen.filter((id) => id !== lesson.id))}
                />
              ))}
            </div>
          )
        }
      </Loaded>
    </FormDialog>
  );
}
