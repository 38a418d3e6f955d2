import { useState } from "preact/hooks";
import { path } from "../shell/api";
import { strings } from "../shell/strings";
import { Badge, Button, Card } from "../ui";
import type { StudioCourse, StudioFlags, StudioSign } from "../wire";
import { changeCourse, changeSign, signsOf, takesOf } from "./api";
import { Check, Empty } from "./parts";
import { Reorderable } from "./Reorderable";
import { common } from "./strings";
import { Thumbnail } from "./Thumbnail";
import { alikeNames, useFlags } from "./useFlags";
import type { Work } from "./useWork";

const t = strings({
  en: {
    none: "No signs yet",
    noneHint: "Add videos or record a sign. Learners see the course once it has a sign.",
    search: "Find a sign",
    nothing: "No sign matches.",
    flagged: (count: number) => `Only those to check (${count})`,
    takes: (count: number) => (count === 1 ? "1 take" : `${count} takes`),
    alike: (names: string) => `Too like “${names}”`,
    unreadable: "File missing",
    more: "Show more",
  },
  ko: {
    none: "아직 수어가 없어요",
    noneHint: "영상을 추가하거나 직접 녹화해 보세요. 수어가 하나라도 있으면 학습자에게 과정이 보여요.",
    search: "수어 찾기",
    nothing: "맞는 수어가 없어요.",
    flagged: (count: number) => `확인이 필요한 것만 (${count})`,
    takes: (count: number) => `촬영본 ${count}개`,
    alike: (names: string) => `너무 비슷함: ${names}`,
    unreadable: "파일 없음",
    more: "더 보기",
  },
});

const ROWS = 250;

export function matches(sign: StudioSign, query: string): boolean {
  const wanted = query.trim().normalize().toLowerCase();
  return [sign.name, ...Object.values(sign.translations)].some((text) => text.toLowerCase().includes(wanted));
}

function warnings(course: StudioCourse, flags: StudioFlags, sign: StudioSign): string[] {
  const takes = takesOf(sign);
  const alike = alikeNames(course, flags, sign.id);
  return [
    takes.some(({ id }) => flags.unreadable.includes(id)) ? t.unreadable : "",
    takes.some(({ id }) => id in flags.lost_hands) ? common.lostHands : "",
    alike.length ? t.alike(alike.slice(0, 2).join(", ")) : "",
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
      <Empty icon="hand" title={t.none}>
        <p class="muted">{t.noneHint}</p>
      </Empty>
    );
  }
  const flagged = signs.filter((sign) => sign.warnings.length);
  const found = (onlyFlagged && flagged.length ? flagged : signs).filter((sign) => matches(sign, query));
  const remove = ({ id, name }: StudioSign) => {
    const undo = () => changeSign(course.name, id, { deleted: false });
    work.run(() => changeSign(course.name, id, { deleted: true }), { text: common.deleted(name), undo });
  };
  return (
    <Card>
      <div class="row spread">
        <input
          type="search"
          aria-label={t.search}
          placeholder={t.search}
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
        {flagged.length > 0 && (
          <Check label={t.flagged(flagged.length)} checked={onlyFlagged} onChange={setOnlyFlagged} />
        )}
      </div>
      {!found.length && <p class="muted">{t.nothing}</p>}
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
                  {[...Object.values(sign.translations), t.takes(takesOf(sign).length)].join(" · ")}
                  {takesOf(sign)[0].model_written && <Badge>{common.modelWritten}</Badge>}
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
              aria-label={common.named(common.delete, sign.name)}
              onClick={() => remove(sign)}
            />
          </>
        )}
      </Reorderable>
      {found.length > rows && <Button onClick={() => setRows(rows + ROWS)}>{t.more}</Button>}
    </Card>
  );
}
