import { plural, t } from "@lingui/core/macro";
import { titleOf } from "../learn/course";
import { Empty } from "../studio/parts";
import { Badge, Card, LinkButton, Loaded, Page, useLoad } from "../ui";
import type { OwnAssignment } from "../wire";
import { TakesConsent } from "./Account";
import { assignmentUrl, isMember, loadAssignments, Standing } from "./Homework";
import { detailsOf, watchingNotice } from "./wording";

export default function OwnAssignments() {
  const assignments = useLoad(loadAssignments, []);
  return (
    <Page title={t`Homework`} lead={watchingNotice()} narrow>
      <Loaded from={assignments}>
        {(all) =>
          all.length ? (
            all
              .toSorted((a, b) => Number(a.finished) - Number(b.finished))
              .map((each) => <Assignment key={each.id} assignment={each} />)
          ) : (
            <Empty icon="calendar" title={t`Nothing is assigned`} />
          )
        }
      </Loaded>
      {isMember() && (
        <Card>
          <TakesConsent />
        </Card>
      )}
    </Page>
  );
}

function Assignment({ assignment }: { assignment: OwnAssignment }) {
  const { signs, notes, finished } = assignment;
  const waiting = signs.filter(({ state }) => state === "requested").length;
  return (
    <section class="card stack">
      <div class="row spread">
        <div class="item-text">
          <h2>{titleOf(assignment)}</h2>
          <p class="muted small">{detailsOf(assignment)}</p>
        </div>
        {finished ? (
          <Badge tone="good">{t`Finished`}</Badge>
        ) : (
          <LinkButton kind="primary" href={assignmentUrl(assignment)}>
            {signs.some(({ tries }) => tries) ? t`Continue` : t`Start`}
          </LinkButton>
        )}
      </div>
      <div class="stack tight">
        <Standing assignment={assignment} />
        {waiting > 0 && (
          <p class="muted small">
            {plural(
              { count: waiting },
              { one: "# sign waits for your teacher.", other: "# signs wait for your teacher." },
            )}
          </p>
        )}
      </div>
      {notes.length > 0 && (
        <ul class="plain stack tight">
          {notes.map(({ sign_name, passed, comment }, place) => (
            <li key={place} class="row learner-badges">
              <strong>{sign_name}</strong>
              <Badge tone={passed ? "good" : "warn"}>
                {passed ? t`Your teacher accepted it` : t`Your teacher did not accept it`}
              </Badge>
              {comment && <q>{comment}</q>}
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}
