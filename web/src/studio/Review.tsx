import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { titleOf } from "../learn/course";
import { remembered } from "../shell/preferences";
import { address, navigate, type Params, path } from "../shell/router";
import { Button, Card, Field, Loaded, Page } from "../ui";
import type { ReviewedCourse, ReviewedSign } from "../wire";
import { loadReview } from "./api";
import { Back, Empty } from "./parts";
import { ReviewFile } from "./ReviewFile";
import { reviewBy, SignReview } from "./SignReview";
import { useKept } from "./useKept";
import { Toast, useWork } from "./useWork";

const reviewer = remembered("reviewer", "");

export default function Review({ params }: { params: Params }) {
  const loaded = useKept(() => loadReview(params.course));
  return <Loaded from={loaded}>{(course) => <Steps course={course} reload={loaded.reload} />}</Loaded>;
}

/** In the order in which learners meet them. */
function byLesson({ signs, lessons }: ReviewedCourse): [title: string, signs: ReviewedSign[]][] {
  const left = new Map(signs.map((sign) => [sign.id, sign]));
  const take = (ids: string[]) => {
    const taken = ids.flatMap((id) => left.get(id) ?? []);
    for (const id of ids) left.delete(id);
    return taken;
  };
  const groups = lessons.map((lesson): [string, ReviewedSign[]] => [titleOf(lesson), take(lesson.signs)]);
  groups.push([t`In no lesson`, [...left.values()]]);
  return groups;
}

function Steps({ course: loaded, reload }: { course: ReviewedCourse; reload: () => void }) {
  const work = useWork();
  // Each answer brings one sign, so that a long course is not loaded again at every step.
  const [answers, setAnswers] = useState<Record<string, ReviewedSign>>({});
  const [filter, setFilter] = useState<keyof typeof filters>("all");
  const [naming, setNaming] = useState(!reviewer.value);
  const course = { ...loaded, signs: loaded.signs.map((sign) => answers[sign.id] ?? sign) };
  const isDone = (sign: ReviewedSign) => reviewBy(sign, reviewer.value)?.lapsed === false;
  const filters = {
    all: { label: t`All signs`, passes: (_: ReviewedSign) => true },
    open: { label: t`Not yet reviewed by me`, passes: (sign: ReviewedSign) => !isDone(sign) },
    commented: {
      label: t`With a comment`,
      passes: ({ reviews }: ReviewedSign) => reviews.some((each) => each.comment),
    },
    replaced: { label: t`Replaced`, passes: ({ reviews }: ReviewedSign) => reviews.some((each) => each.own) },
  };
  const groups = byLesson(course);
  const signs = groups.flatMap(([, own]) => own);
  const [resumeAt] = useState((signs.find((sign) => !isDone(sign)) ?? signs[0])?.id);
  const wanted = address.value.searchParams.get("sign") ?? resumeAt;
  const sign = signs.find(({ id }) => id === wanted) ?? signs.at(0);
  const { passes } = filters[filter];
  const index = sign ? signs.indexOf(sign) : 0;
  const [previous, next] = [signs.slice(0, index).findLast(passes), signs.slice(index + 1).find(passes)];
  const show = (id?: string) => id && navigate(path`?sign=${id}`, { replace: true });
  const mark = ({ reviews }: ReviewedSign) =>
    (reviews.some((each) => each.approved && !each.lapsed) ? " ✓" : "") +
    (reviews.some((each) => each.comment) ? " ✎" : "");
  return (
    <>
      {course.builtin ? (
        <Back href="/studio">{t`Studio`}</Back>
      ) : (
        <Back href={path`/studio/${course.name}`}>{course.title}</Back>
      )}
      <Page
        title={t`Review: ${{ title: titleOf(course) }}`}
        lead={
          !naming &&
          t`${{ name: reviewer.value }} has reviewed ${{ count: signs.filter(isDone).length }} of ${{ all: signs.length }}.`
        }
        actions={!naming && <Button onClick={() => setNaming(true)}>{t`Change reviewer`}</Button>}
      >
        {!sign ? (
          <Empty icon="hand" title={t`No signs yet`} />
        ) : naming ? (
          <ReviewerForm onDone={() => setNaming(false)} />
        ) : (
          <>
            <div class="row review-steps">
              <Button
                icon="back"
                aria-label={t`Previous sign`}
                disabled={!previous}
                onClick={() => show(previous?.id)}
              />
              <select aria-label={t`Sign`} value={sign.id} onChange={(event) => show(event.currentTarget.value)}>
                {groups.map(([title, own]) => {
                  const listed = own.filter((each) => each === sign || passes(each));
                  return (
                    listed.length > 0 && (
                      <optgroup key={listed[0].id} label={title}>
                        {listed.map((each) => (
                          <option key={each.id} value={each.id}>
                            {each.name + mark(each)}
                          </option>
                        ))}
                      </optgroup>
                    )
                  );
                })}
              </select>
              <Button icon="next" aria-label={t`Next sign`} disabled={!next} onClick={() => show(next?.id)} />
              <select
                aria-label={t`Step through`}
                value={filter}
                onChange={({ currentTarget }) => {
                  const chosen = currentTarget.value as keyof typeof filters;
                  setFilter(chosen);
                  if (!filters[chosen].passes(sign)) show(signs.find(filters[chosen].passes)?.id);
                }}
              >
                {Object.entries(filters).map(([key, each]) => (
                  <option key={key} value={key}>
                    {each.label} ({signs.filter(each.passes).length})
                  </option>
                ))}
              </select>
            </div>
            <SignReview
              course={course.name}
              sign={sign}
              reviewer={reviewer.value}
              work={work}
              onAnswer={(answer) => setAnswers((others) => ({ ...others, [answer.id]: answer }))}
              onApproved={() => show(next?.id)}
            />
          </>
        )}
        <ReviewFile
          course={course}
          work={work}
          onLoaded={() => {
            setAnswers({});
            reload();
          }}
        />
      </Page>
      <Toast work={work} />
    </>
  );
}

function ReviewerForm({ onDone }: { onDone: () => void }) {
  return (
    <Card>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          reviewer.value = String(new FormData(event.currentTarget).get("reviewer")).trim();
          onDone();
        }}
      >
        <p>{t`Watch each sign, then approve it, comment on it or replace it with your own. You can stop at any time and go on later.`}</p>
        <Field
          label={t`Your name`}
          hint={t`Learners see it beside the signs that you approve. They never see your comments.`}
        >
          <input name="reviewer" required pattern=".*\S.*" maxLength={200} defaultValue={reviewer.value} />
        </Field>
        <div>
          <Button type="submit" kind="primary">
            {t`Start reviewing`}
          </Button>
        </div>
      </form>
    </Card>
  );
}
