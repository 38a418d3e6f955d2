import { plural, t } from "@lingui/core/macro";
import { useMemo, useState } from "preact/hooks";
import type { Params } from "../../shell/router";
import { Field, LinkButton, Page } from "../../ui";
import type { CourseView, SignView } from "../../wire";
import { courseUrl, glossOf, meaningOf, titleOf } from "../course";
import { search } from "../search";
import { link, useScene } from "../useScene";
import { modeNames } from "../wording";
import { InCourse } from "./InCourse";

const SHOWN = 120;

function Dictionary({ course }: { course: CourseView }) {
  const [typed, setTyped] = useState("");
  const found = useMemo(() => search(course.signs, typed), [course, typed]);
  const shown = found.slice(0, SHOWN);
  const urlOf = (sign: SignView) => courseUrl(course.name, "study", { sign: sign.id });
  useScene({
    title: modeNames().find,
    lines: [],
    actions: [
      { ...link("lookup", t`Sign it instead`, courseUrl(course.name, "lookup")), primary: true },
      link("exit", t`Back`, courseUrl(course.name)),
      ...shown.map((sign) => link(`sign-${sign.id}`, meaningOf(sign), urlOf(sign))),
    ],
  });
  const back = (
    <LinkButton kind="quiet" icon="back" href={courseUrl(course.name)}>
      {t`Back`}
    </LinkButton>
  );
  return (
    <Page title={modeNames().find} lead={titleOf(course)} actions={back}>
      <div class="finder">
        <Field label={t`Type a word`}>
          <input type="search" value={typed} onInput={(event) => setTyped(event.currentTarget.value)} />
        </Field>
        <LinkButton kind="primary" icon="hand" href={courseUrl(course.name, "lookup")}>
          {t`Sign it instead`}
        </LinkButton>
      </div>
      <p class="muted" role="status">
        {found.length === 0
          ? t`No sign in this course matches.`
          : found.length > SHOWN
            ? t`${plural({ count: found.length }, { one: "# sign", other: "# signs" })}. Type to narrow them down.`
            : plural({ count: found.length }, { one: "# sign", other: "# signs" })}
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
