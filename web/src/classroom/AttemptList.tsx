import { t } from "@lingui/core/macro";
import type { AttemptView } from "../wire";
import { VerdictBadge } from "./AttemptReview";

interface Props {
  attempts: AttemptView[];
  shown: AttemptView;
  onChoose: (id: string) => void;
  /** Whether they are of several learners. */
  named?: boolean;
}

export function AttemptList({ attempts, shown, onChoose, named }: Props) {
  return (
    <ul class="plain attempt-list" aria-label={t`Attempts`}>
      {attempts.map((each) => (
        <li key={each.id}>
          <button type="button" aria-current={each.id === shown.id} onClick={() => onChoose(each.id)}>
            <span>
              <strong>{each.sign_name}</strong>
              {named && <span class="small">{each.learner_name}</span>}
            </span>
            <VerdictBadge attempt={each} />
          </button>
        </li>
      ))}
    </ul>
  );
}
