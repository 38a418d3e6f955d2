import { titleOf } from "../learn/course";
import { api, path } from "../shell/api";
import { me } from "../shell/me";
import { strings } from "../shell/strings";
import { Card, Icon, useLoad } from "../ui";
import type { OwnAssignment } from "../wire";
import { dueText } from "./dates";

const t = strings({
  en: { title: "From your teacher", done: (done: number, size: number) => `${done} of ${size} signs` },
  ko: { title: "선생님이 낸 과제", done: (done: number, size: number) => `${size}개 중 ${done}개 완료` },
});

/** The assignments that this learner has not finished. */
export function Homework() {
  const load = async () => (me.value?.classroom ? api<OwnAssignment[]>("GET", "/api/assignments") : []);
  const open = (useLoad(load, []).value ?? []).filter(({ done, size }) => done < size);
  return open.length ? (
    <Card title={t.title}>
      <ul class="plain grid">
        {open.map((each) => (
          <li key={each.id}>
            <a
              class="homework"
              href={path`/learn/${each.course}/practice` + (each.lesson ? path`?lesson=${each.lesson}` : "")}
            >
              <strong class="row spread">
                {titleOf(each)}
                <Icon name="next" />
              </strong>
              <progress max={each.size} value={each.done} aria-hidden="true" />
              <span class="muted small">
                {[t.done(each.done, each.size), each.due && dueText(each.due)].filter(Boolean).join(" · ")}
              </span>
            </a>
          </li>
        ))}
      </ul>
    </Card>
  ) : null;
}
