import { plural, t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { titleOf } from "../learn/course";
import { api, apiUrl } from "../shell/api";
import { Badge, LinkButton, Loaded } from "../ui";
import type { AssignmentView, GradebookRow, GradebookView, ScoreView } from "../wire";
import { dueText } from "./dates";
import { LearnerAttempts } from "./LearnerAttempts";
import { ofClass, type PartProps } from "./parts";
import { RosterTools, Unlisted } from "./Roster";
import { useRefreshed } from "./useRefreshed";

type Open = (row: GradebookRow, assignment: AssignmentView) => void;

export function Gradebook(props: PartProps) {
  const { view } = props;
  const book = useRefreshed(() => api("GET /api/classroom/gradebook", ofClass(view)), view.id, view);
  const [opened, setOpened] = useState<Parameters<Open> | null>(null);
  return (
    <Loaded from={book}>
      {(loaded) => {
        const hasRoster = loaded.rows.some((row) => row.key !== null);
        return (
          <>
            <div class="row spread">
              <RosterTools {...props} hasRoster={hasRoster} />
              <LinkButton icon="download" download href={apiUrl("GET /api/classroom/gradebook/csv", ofClass(view))}>
                {t`Export CSV`}
              </LinkButton>
            </div>
            {hasRoster && <Unlisted {...props} rows={loaded.rows} />}
            {!hasRoster && (
              <p class="muted">{t`Load the CSV file that the gradebook of Canvas or Moodle exports. You then see who has not joined, and get that file back with the scores.`}</p>
            )}
            {!loaded.assignments.length && (
              <p>
                <a href="?view=assignments">{t`Assign a lesson, and it gets a column here.`}</a>
              </p>
            )}
            {loaded.rows.length > 0 && <Table book={loaded} open={(...cell) => setOpened(cell)} />}
            {opened && (
              <LearnerAttempts {...props} row={opened[0]} assignment={opened[1]} onClose={() => setOpened(null)} />
            )}
          </>
        );
      }}
    </Loaded>
  );
}

function Table({ book: { assignments, rows }, open }: { book: GradebookView; open: Open }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <section class="card gradebook" tabIndex={0} aria-label={t`Gradebook`}>
      <table>
        <thead>
          <tr>
            <th>{t`Student`}</th>
            {assignments.map((each) => (
              <th key={each.id}>
                <strong>{titleOf(each)}</strong>
                {[each.kind === "test" ? t`Test` : t`Practice`, each.due && dueText(each.due)]
                  .filter(Boolean)
                  .join(" · ")}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, place) => (
            <tr key={row.learner ?? place}>
              <th scope="row">
                <bdi>{row.name || t`A former learner`}</bdi>
                {(row.erased || !row.learner) && (
                  <span class="muted small">
                    {!row.erased
                      ? t`Has not joined`
                      : row.learner
                        ? t`Joined again after their data was erased`
                        : t`Data erased`}
                  </span>
                )}
              </th>
              {assignments.map((each, column) => (
                <td key={each.id}>
                  {row.learner ? (
                    <Score score={row.scores[column]} size={each.size} onClick={() => open(row, each)} />
                  ) : (
                    <span class="muted">{row.erased ? t`Erased` : "–"}</span>
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

function Score({ score, size, onClick }: { score: ScoreView; size: number; onClick: () => void }) {
  const { passed, requests, started, overdue, days_late, passed_late } = score;
  return (
    <div class="row">
      <button
        type="button"
        class="score"
        data-full={passed === size}
        disabled={!started}
        title={t`Watch the attempts`}
        onClick={onClick}
      >
        {passed}/{size}
      </button>
      {requests > 0 && (
        <Badge tone="info">{plural({ count: requests }, { one: "# request", other: "# requests" })}</Badge>
      )}
      {overdue && <Badge tone="bad">{t`Overdue`}</Badge>}
      {!overdue && days_late > 0 && (
        <Badge tone="warn">{t`${{ count: passed_late }} late, by ${plural({ days: days_late }, { one: "# day", other: "# days" })}`}</Badge>
      )}
    </div>
  );
}
