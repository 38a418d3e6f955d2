import { t } from "@lingui/core/macro";
import { titleOf } from "../learn/course";
import { api } from "../shell/api";
import { me } from "../shell/me";
import { path } from "../shell/router";
import { Card, Icon, useLoad } from "../ui";
import { dueText } from "./dates";

/** The assignments that this learner has not finished. */
export function Homework() {
  const load = async () => (me.value?.classroom ? api("GET /api/assignments") : []);
  const open = (useLoad(load, []).value ?? []).filter(({ done, size }) => done < size);
  return open.length ? (
    <Card title={t`From your teacher`}>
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
                {[t`${{ done: each.done }} of ${{ size: each.size }} signs`, each.due && dueText(each.due)]
                  .filter(Boolean)
                  .join(" · ")}
              </span>
            </a>
          </li>
        ))}
      </ul>
    </Card>
  ) : null;
}
