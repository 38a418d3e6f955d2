import { plural, t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { path } from "../shell/router";
import { Badge, Button, Card } from "../ui";
import type { StudioCourse, StudioFlags, StudioSign } from "../wire";
import { changeCourse, changeSign, signsOf, takesOf } from "./api";
import { Check, Empty } from "./parts";
import { Reorderable } from "./Reorderable";
import { Thumbnail } from "./Thumbnail";
import { alikeNames, useFlags } from "./useFlags";
import type { Work } from "./useWork";

const ROWS = 250;

export function matches(sign: StudioSign, query: string): boolean {
  const wanted = query.trim().normalize().toLowerCase();
  return [sign.name, ...Object.values(sign.translations)].some((text) => text.toLowerCase().includes(wanted));
}

function warnings(course: StudioCourse, flags: StudioFlags, sign: StudioSign): string[] {
  const takes = takesOf(sign);
  const alike = alikeNames(course, flags, sign.id);
  return [
    takes.some(({ id }) => flags.unreadable.includes(id)) ? t`File missing` : "",
    takes.some(({ id }) => id in flags.lost_hands) ? t`Hands lost` : "",
    alike.length ? t`Too like “${{ names: alike.slice(0, 2).join(", ") }}”` : "",
  ].filter(Boolean);
}

export function SignList({ course, work }: { course: StudioCourse; work: Work }) {
  const flags = useFlags(course);
  const [query, setQuery] = useState("");
  const [onlyFlagged, setOnlyFlagged] = useState(false);
  const [rows, setRows] = useState(ROWS);
  const signs = signsOf(course).map((sign) => ({ ...sign, warnings: warnings(course, flags, sign) }));
  if (!signs.length) {
    return (
      <Empty icon="hand" title={t`No signs yet`}>
        <p class="muted">{t`Add videos or record a sign. Learners see the course once it has a sign.`}</p>
      </Empty>
    );
  }
  const flagged = signs.filter((sign) => sign.warnings.length);
  const found = (onlyFlagged && flagged.length ? flagged : signs).filter((sign) => matches(sign, query));
  const remove = ({ id, name }: StudioSign) => {
    const undo = () => changeSign(course.name, id, { deleted: false });
    work.run(() => changeSign(course.name, id, { deleted: true }), { text: t`Deleted “${name}”.`, undo });
  };
  return (
    <Card>
      <div class="row spread">
        <input
          type="search"
          aria-label={t`Find a sign`}
          placeholder={t`Find a sign`}
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
        {flagged.length > 0 && (
          <Check
            label={t`Only those to check (${{ count: flagged.length }})`}
            checked={onlyFlagged}
            onChange={setOnlyFlagged}
          />
        )}
      </div>
      {!found.length && <p class="muted">{t`No sign matches.`}</p>}
      <Reorderable
        items={found.slice(0, rows)}
        nameOf={(sign) => sign.name}
        onOrder={(ids) => work.run(() => changeCourse(course.name, { sign_order: ids }))}
      >
        {(sign) => (
          <>
            <a class="item-link" href={path`/studio/${course.name}/signs/${sign.id}`} draggable={false}>
              <Thumbnail course={course.name} sign={sign.id} take={takesOf(sign)[0]} />
              <span class="item-text">
                <strong>{sign.name}</strong>
                <span class="row muted small">
                  {[
                    ...Object.values(sign.translations),
                    plural({ count: takesOf(sign).length }, { one: "# take", other: "# takes" }),
                  ].join(" · ")}
                  {takesOf(sign)[0].model_written && <Badge>{t`Model-written`}</Badge>}
                  {sign.warnings.map((text) => (
                    <Badge key={text} tone="warn">
                      {text}
                    </Badge>
                  ))}
                </span>
              </span>
            </a>
            <Button
              small
              kind="quiet"
              icon="trash"
              aria-label={t`${{ action: t`Delete` }}: ${{ name: sign.name }}`}
              onClick={() => remove(sign)}
            />
          </>
        )}
      </Reorderable>
      {found.length > rows && <Button onClick={() => setRows(rows + ROWS)}>{t`Show more`}</Button>}
    </Card>
  );
}
