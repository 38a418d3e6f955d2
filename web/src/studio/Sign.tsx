import { useState } from "preact/hooks";
import { path } from "../shell/api";
import type { Params } from "../shell/router";
import { strings } from "../shell/strings";
import { SignViewer } from "../signer/SignViewer";
import { Badge, Button, Card, Field, LinkButton, Loaded, Notice, Page, useLoad } from "../ui";
import type { SignChange, StudioCourse, StudioSign, StudioTake, TakeChange } from "../wire";
import { changeSign, changeTake, loadCourse, signsOf, takesOf } from "./api";
import { Back, Check, SavedText } from "./parts";
import { Reorderable } from "./Reorderable";
import { common } from "./strings";
import { Texts } from "./Texts";
import { Thumbnail } from "./Thumbnail";
import { Trim } from "./Trim";
import { alikeNames, useFlags } from "./useFlags";
import { Toast, useWork, type Work } from "./useWork";

const t = strings({
  en: {
    missing: "There is no such sign",
    record: "Record a take",
    replace: "Replace with my own",
    upload: "Add a video",
    next: "Next sign",
    takes: "Takes",
    takesHint: "Every take counts as right. Learners are shown the first.",
    shown: "Shown to learners",
    variant: "Variant",
    variantHint: "Where this take is another form of the sign, such as a region's.",
    about: "About the sign",
    name: "Name",
    notes: "Notes for learners",
    fixed: "Never mirror this sign",
    fixedHint: "For a sign such as RIGHT, which goes the same way whichever hand makes it.",
    lost: (seconds: string) =>
      `A hand is lost ${seconds} s into this take, so its movement there is a guess. Record it again in good light, with both hands in view.`,
    alike: (names: string) =>
      `This sign is too like “${names}” to tell apart: an attempt at one will pass for the other. If they do differ, record takes that show it clearly.`,
  },
  ko: {
    missing: "수어를 찾을 수 없어요",
    record: "촬영본 녹화",
    replace: "내 수어로 바꾸기",
    upload: "영상 추가",
    next: "다음 수어",
    takes: "촬영본",
    takesHint: "모든 촬영본이 정답으로 인정돼요. 학습자에게는 첫 번째가 보여요.",
    shown: "학습자에게 보임",
    variant: "변이형",
    variantHint: "지역에 따른 형태처럼, 같은 수어의 다른 형태일 때 적어 주세요.",
    about: "수어 정보",
    name: "이름",
    notes: "학습자를 위한 메모",
    fixed: "좌우를 뒤집지 않기",
    fixedHint: "‘오른쪽’처럼 어느 손으로 해도 방향이 같은 수어에 써요.",
    lost: (seconds: string) =>
      `${seconds}초 지점에서 손을 놓쳐서 그 부분의 움직임은 추측이에요. 밝은 곳에서 두 손이 보이게 다시 녹화해 주세요.`,
    alike: (names: string) =>
      `다음 수어와 너무 비슷해서 서로 정답으로 인정돼요: ${names}. 실제로 다른 수어라면 차이가 잘 보이게 다시 녹화해 주세요.`,
  },
});

export default function Sign({ params }: { params: Params }) {
  const loaded = useLoad(() => loadCourse(params.course), []);
  const work = useWork(loaded.reload);
  return (
    <Loaded from={loaded}>
      {(course) => {
        const sign = signsOf(course).find(({ id }) => id === params.sign);
        return (
          <>
            <Back href={path`/studio/${course.name}`}>{course.title}</Back>
            {sign ? <Editor course={course} sign={sign} work={work} /> : <Page title={t.missing} />}
            <Toast work={work} />
          </>
        );
      }}
    </Loaded>
  );
}

function Editor({ course, sign, work }: { course: StudioCourse; sign: StudioSign; work: Work }) {
  const flags = useFlags(course);
  const [chosen, setChosen] = useState("");
  const takes = takesOf(sign);
  const take = takes.find(({ id }) => id === chosen) ?? takes[0];
  const saved = () => ({ text: common.saved });
  const save = (change: SignChange) => work.run(() => changeSign(course.name, sign.id, change), saved());
  const saveTake = (change: TakeChange) => work.run(() => changeTake(course.name, sign.id, take.id, change), saved());
  const nameOf = (each: StudioTake) => each.variant || common.take(sign.takes.indexOf(each) + 1);
  const remove = (each: StudioTake) => {
    const setDeleted = (deleted: boolean) => () => changeTake(course.name, sign.id, each.id, { deleted });
    work.run(setDeleted(true), { text: common.deleted(nameOf(each)), undo: setDeleted(false) });
  };

  const alike = alikeNames(course, flags, sign.id);
  const replacing = takes.every((each) => each.model_written);
  const signs = signsOf(course);
  const next = signs[signs.indexOf(sign) + 1];
  const actions = (
    <>
      {next && (
        <LinkButton kind="quiet" icon="next" href={path`/studio/${course.name}/signs/${next.id}`}>
          {t.next}
        </LinkButton>
      )}
      <LinkButton icon="upload" href={path`/studio/${course.name}/add?name=${sign.name}`}>
        {t.upload}
      </LinkButton>
      <LinkButton kind="primary" icon="camera" href={path`/studio/${course.name}/record?sign=${sign.id}`}>
        {replacing ? t.replace : t.record}
      </LinkButton>
    </>
  );
  const source = path`/api/courses/${course.name}/signs/${sign.id}/performance?take=${take.id}`;
  return (
    <Page title={sign.name} actions={actions}>
      {alike.length > 0 && <Notice tone="warn">{t.alike(alike.join(", "))}</Notice>}
      <div class="two-columns wide-first">
        <div class="stack">
          <SignViewer source={`${source}&trim=${take.start},${take.end}`} label={sign.name} />
          {take.id in flags.lost_hands && <Notice tone="warn">{t.lost(flags.lost_hands[take.id].toFixed(1))}</Notice>}
          <Card title={t.takes}>
            <p class="muted">{t.takesHint}</p>
            <Reorderable items={takes} nameOf={nameOf} onOrder={(ids) => save({ take_order: ids })}>
              {(each) => (
                <>
                  <button
                    type="button"
                    class="item-link"
                    aria-pressed={each === take}
                    onClick={() => setChosen(each.id)}
                  >
                    <Thumbnail course={course.name} sign={sign.id} take={each} />
                    <span class="item-text">
                      <strong>{nameOf(each)}</strong>
                      <span class="row">
                        {each === takes[0] && <Badge tone="good">{t.shown}</Badge>}
                        {each.model_written && <Badge>{common.modelWritten}</Badge>}
                        {each.id in flags.lost_hands && <Badge tone="warn">{common.lostHands}</Badge>}
                      </span>
                    </span>
                  </button>
                  {takes.length > 1 && (
                    <Button
                      small
                      kind="quiet"
                      icon="trash"
                      aria-label={common.named(common.delete, nameOf(each))}
                      onClick={() => remove(each)}
                    />
                  )}
                </>
              )}
            </Reorderable>
            <div key={take.id} class="stack">
              {!take.written && (
                <Trim course={course.name} sign={sign.id} take={take} onTrim={(trim) => saveTake({ trim })} />
              )}
              <Field label={t.variant} hint={t.variantHint}>
                <SavedText value={take.variant} maxLength={300} onSave={(variant) => saveTake({ variant })} />
              </Field>
            </div>
          </Card>
        </div>
        <Card title={t.about}>
          <Field label={t.name}>
            <SavedText value={sign.name} maxLength={200} onSave={(name) => save({ name })} />
          </Field>
          <Texts sign={sign} save={save} />
          <Field label={t.notes}>
            <SavedText rows={3} value={sign.notes} onSave={(notes) => save({ notes })} />
          </Field>
          <Check
            label={t.fixed}
            hint={t.fixedHint}
            checked={!sign.mirrorable}
            onChange={(fixed) => save({ mirrorable: !fixed })}
          />
        </Card>
      </div>
    </Page>
  );
}
