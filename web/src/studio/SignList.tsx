import { plural, t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { titleOf } from "../learn/course";
import { path } from "../shell/router";
import { Badge, Button, Card } from "../ui";
import type { StudioCourse, StudioFlags, StudioSign } from "../wire";
import { changeCourse, changeSign, folded, signsOf, takesOf } from "./api";
import { Check, Empty } from "./parts";
import { Reorderable } from "./Reorderable";
import { Thumbnail } from "./Thumbnail";
import { alikeSigns, useFlags } from "./useFlags";
import type { Work } from "./useWork";

const NO_LESSON = " ";
const ROWS = 60;

/** Without accents, which not every keyboard has. */
const plain = (text: string) =>
  folded(text)
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "");

export function matches(sign: StudioSign, query: string): boolean {
  const words = [sign.name, ...Object.values(sign.translations), ...Object.values(sign.aliases).flat()];
  return words.some((word) => plain(word).includes(plain(query)));
}

function warnings(flags: StudioFlags, sign: StudioSign, alike: StudioSign[] = []): string[] {
  const takes = takesOf(sign);
  return [
    takes.some(({ id }) => flags.unreadable.includes(id)) ? t`File missing` : "",
    takes.some(({ id }) => id in flags.lost_hands) ? t`Hands lost` : "",
    alike.length === 1 ? t`Too like “${{ names: alike[0].name }}”` : "",
    alike.length > 1 ? t`Too like “${{ name: alike[0].name }}” and ${{ count: alike.length - 1 }} more` : "",
  ].filter(Boolean);
}

const elsewhere = (count = 0) =>
  count ? [plural(count, { one: "like # sign of another lesson", other: "like # signs of other lessons" })] : [];

export function SignList({ course, work }: { course: StudioCourse; work: Work }) {
  const flags = useFlags(course);
  const [query, setQuery] = useState("");
  const [onlyFlagged, setOnlyFlagged] = useState(false);
  const [rows, setRows] = useState(ROWS);
  const [lessonId, setLessonId] = useState("");
  const alike = alikeSigns(course, flags);
  const lessons = course.lessons.filter((lesson) => !lesson.deleted);
  const signs = signsOf(course).map((sign) => ({
    ...sign,
    warnings: warnings(flags, sign, alike.get(sign.id)?.inLesson),
  }));
  if (!signs.length) {
    return (
      <Empty icon="hand" title={t`No signs yet`}>
        <p class="muted">{t`Add videos or record a sign. Learners see the course once it has a sign.`}</p>
      </Empty>
    );
  }
  const flagged = signs.filter((sign) => sign.warnings.length);
  const listed = new Set(lessons.flatMap((lesson) => ([lesson.id, NO_LESSON].includes(lessonId) ? lesson.signs : [])));
  const found = (onlyFlagged && flagged.length ? flagged : signs)
    .filter((sign) => !lessonId || listed.has(sign.id) !== (lessonId === NO_LESSON))
    .filter((sign) => matches(sign, query));
  const remove = ({ id, name }: StudioSign) => {
    const undo = () => changeSign(course.name, id, { deleted: false });
    work.run(() => changeSign(course.name, id, { deleted: true }), { text: t`Deleted “${name}”.`, undo });
  };
  return (
    <Card>
      <div class="row list-filters">
        <input
          type="search"
          aria-label={t`Find a sign`}
          placeholder={t`Find a sign`}
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
        {lessons.length > 0 && (
          <select aria-label={t`Lesson`} onChange={(event) => setLessonId(event.currentTarget.value)}>
            <option value="">{t`All lessons`}</option>
            {lessons.map((lesson) => (
              <option key={lesson.id} value={lesson.id}>
                {titleOf(lesson)}
              </option>
            ))}
            <option value={NO_LESSON}>{t`In no lesson`}</option>
          </select>
        )}
        {flagged.length > 0 && (
          <Check
            label={t`Only those to check (${{ count: flagged.length }})`}
            checked={onlyFlagged}
            onChange={setOnlyFlagged}
          />
        )}
      </div>
      {!found.length && <p class="muted">{t`No sign matches.`}</p>}
      <Reorderable
        items={found.slice(0, rows)}
        nameOf={(sign) => sign.name}
        onOrder={(ids) => work.run(() => changeCourse(course.name, { sign_order: ids }))}
      >
        {(sign) => (
          <>
            <a class="item-link" href={path`/studio/${course.name}/signs/${sign.id}`} draggable={false}>
              <Thumbnail course={course.name} sign={sign.id} take={takesOf(sign)[0]} />
              <span class="item-text">
                <strong>{sign.name}</strong>
                <span class="row muted small">
                  {[
                    ...Object.values(sign.translations),
                    plural({ count: takesOf(sign).length }, { one: "# take", other: "# takes" }),
                    ...elsewhere(alike.get(sign.id)?.elsewhere.length),
                  ].join(" · ")}
                  {takesOf(sign)[0].model_written && <Badge>{t`Model-written`}</Badge>}
                  {sign.approved_by.length > 0 && <Badge tone="good">{t`Approved`}</Badge>}
                  {sign.warnings.map((text) => (
                    <Badge key={text} tone="warn">
                      {text}
                    </Badge>
                  ))}
                </span>
              </span>
            </a>
            <Button
              small
              kind="quiet"
              icon="trash"
              aria-label={t`${{ action: t`Delete` }}: ${{ name: sign.name }}`}
              onClick={() => remove(sign)}
            />
          </>
        )}
      </Reorderable>
      {found.length > rows && (
        <Button onClick={() => setRows(rows * 4)}>{t`Show more (${{ count: found.length - rows }} left)`}</Button>
      )}
    </Card>
  );
}
