import { t } from "@lingui/core/macro";
import { path } from "../shell/router";
import { Button, Notice } from "../ui";
import type { StudioSign } from "../wire";
import type { Alike } from "./useFlags";

interface Props {
  course: string;
  alike: Alike;
  onMerge: (other: StudioSign) => void;
}

/** The signs that an attempt at one sign may pass for. A large course has many, so other lessons' are folded away. */
export function LookAlikes({ course, alike: { inLesson, elsewhere }, onMerge }: Props) {
  const advice = (
    <p>{t`An attempt at this sign may pass for these. If two are the same sign, merge them. If they differ, record takes that show it.`}</p>
  );
  const list = (signs: StudioSign[]) => (
    <ul class="plain row alike-signs">
      {signs.map((other) => (
        <li key={other.id} class="row">
          <a href={path`/studio/${course}/signs/${other.id}`}>{other.name}</a>
          <Button small aria-label={t`${{ action: t`Merge` }}: ${{ name: other.name }}`} onClick={() => onMerge(other)}>
            {t`Merge`}
          </Button>
        </li>
      ))}
    </ul>
  );
  return (
    <div>
      {inLesson.length > 0 && (
        <Notice tone="warn">
          {advice}
          {list(inLesson)}
        </Notice>
      )}
      {elsewhere.length > 0 && (
        <details class="disclosure">
          <summary>{t`Look-alikes in other lessons (${{ count: elsewhere.length }})`}</summary>
          {!inLesson.length && advice}
          {list(elsewhere)}
        </details>
      )}
    </div>
  );
}
