import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { titleOf } from "../learn/course";
import { api } from "../shell/api";
import { Button, Dialog, Loaded } from "../ui";
import type { AssignmentView, GradebookRow } from "../wire";
import { AttemptList } from "./AttemptList";
import { AttemptReview } from "./AttemptReview";
import type { PartProps } from "./parts";
import { useRefreshed } from "./useRefreshed";

type Props = PartProps & { row: GradebookRow; assignment: AssignmentView; onClose: () => void };

/** All that one learner made for one assignment. */
export function LearnerAttempts({ row, assignment, view, work, onClose }: Props) {
  const asked = { path: { member: row.learner ?? "" }, query: { assignment: assignment.id } };
  const attempts = useRefreshed(() => api("GET /api/classroom/members/{member}/attempts", asked), assignment.id, view);
  const [chosen, setChosen] = useState<string>();
  return (
    <Dialog title={`${row.name} · ${titleOf(assignment)}`} onClose={onClose}>
      <div class="dialog-close">
        <Button small kind="quiet" icon="close" aria-label={t`Close`} onClick={onClose} />
      </div>
      <Loaded from={attempts}>
        {(all) => {
          const shown = all.find(({ id }) => id === chosen) ?? all[0];
          return shown ? (
            <div class="reviewing">
              <AttemptList attempts={all} shown={shown} onChoose={setChosen} />
              <AttemptReview attempt={shown} onReviewed={() => work.tell({ text: t`Saved` })} />
            </div>
          ) : (
            <p class="muted">{t`They practised these signs outside the assignment. That counts, but is not kept for you to watch.`}</p>
          );
        }}
      </Loaded>
    </Dialog>
  );
}
