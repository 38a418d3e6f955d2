import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { api } from "../shell/api";
import { Empty } from "../studio/parts";
import { Loaded } from "../ui";
import type { AttemptView } from "../wire";
import { AttemptList } from "./AttemptList";
import { AttemptReview } from "./AttemptReview";
import { ofClass, type PartProps } from "./parts";
import { useRefreshed } from "./useRefreshed";

/** The queue of "I was right". What she has just settled stays in the list, to be changed or kept as a take. */
export function Requests({ view, work }: PartProps) {
  const queue = useRefreshed(() => api("GET /api/classroom/requests", ofClass(view)), view.id, view);
  const [settled, setSettled] = useState(new Map<string, AttemptView>());
  const [chosen, setChosen] = useState<string>();
  return (
    <Loaded from={queue}>
      {(loaded) => {
        const waiting = loaded.filter(({ id }) => !settled.has(id));
        const all = [...waiting, ...[...settled.values()].reverse()];
        const shown = all.find(({ id }) => id === chosen) ?? all[0];
        const onReviewed = (reviewed: AttemptView) => {
          setSettled(new Map(settled).set(reviewed.id, reviewed));
          setChosen(waiting.find(({ id }) => id !== reviewed.id)?.id ?? reviewed.id);
          work.tell({ text: t`Saved` });
        };
        return shown ? (
          <section class="card reviewing">
            <AttemptList attempts={all} shown={shown} onChoose={setChosen} named />
            <AttemptReview attempt={shown} onReviewed={onReviewed} />
          </section>
        ) : (
          <Empty icon="check" title={t`No requests are waiting`}>
            <p class="muted">{t`When a learner says “I was right” in an assignment, you watch the attempt here and decide.`}</p>
          </Empty>
        );
      }}
    </Loaded>
  );
}
