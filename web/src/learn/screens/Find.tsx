import { useMemo, useState } from "preact/hooks";
import type { Params } from "../../shell/router";
import { strings } from "../../shell/strings";
import { Field, LinkButton, Page } from "../../ui";
import type { CourseView, SignView } from "../../wire";
import { courseUrl, glossOf, meaningOf, titleOf } from "../course";
import { search } from "../search";
import { common, modeNames } from "../strings";
import { link, useScene } from "../useScene";
import { InCourse } from "./InCourse";

const SHOWN = 120;

const t = strings({
  en: {
    type: "Type a word",
    sign: "Sign it instead",
    none: "No sign in this course matches.",
    more: (count: number) => `${common.signs(count)}. Type to narrow them down.`,
  },
  ko: {
    type: "단어 입력",
    sign: "수어로 찾기",
    none: "이 과정에는 맞는 수어가 없어요.",
    more: (count: number) => `${common.signs(count)}가 있어요. 단어를 입력해 좁혀 보세요.`,
  },
});

function Dictionary({ course }: { course: CourseView }) {
  const [typed, setTyped] = useState("");
  const found = useMemo(() => search(course.signs, typed), [course, typed]);
  const shown = found.slice(0, SHOWN);
  const urlOf = (sign: SignView) => courseUrl(course.name, "study", { sign: sign.id });
  useScene({
    title: modeNames.find,
    lines: [],
    actions: [
      { ...link("lookup", t.sign, courseUrl(course.name, "lookup")), primary: true },
      link("exit", common.back, courseUrl(course.name)),
      ...shown.map((sign) => link(`sign-${sign.id}`, meaningOf(sign), urlOf(sign))),
    ],
  });
  const back = (
    <LinkButton kind="quiet" icon="back" href={courseUrl(course.name)}>
      {common.back}
    </LinkButton>
  );
  return (
    <Page title={modeNames.find} lead={titleOf(course)} actions={back}>
      <div class="finder">
        <Field label={t.type}>
          <input type="search" value={typed} onInput={(event) => setTyped(event.currentTarget.value)} />
        </Field>
        <LinkButton kind="primary" icon="hand" href={courseUrl(course.name, "lookup")}>
          {t.sign}
        </LinkButton>
      </div>
      <p class="muted" role="status">
        {found.length === 0 ? t.none : found.length > SHOWN ? t.more(found.length) : common.signs(found.length)}
      </p>
      <ul class="plain words">
        {shown.map((sign) => (
          <li key={sign.id}>
            <a class="card tile" href={urlOf(sign)}>
              <strong>{sign.name}</strong> <span class="muted small">{glossOf(sign)}</span>
            </a>
          </li>
        ))}
      </ul>
    </Page>
  );
}

export default function Find({ params }: { params: Params }) {
  return <InCourse name={params.course}>{(course) => <Dictionary course={course} />}</InCourse>;
}
