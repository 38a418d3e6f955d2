import { useState } from "preact/hooks";
import { api } from "../shell/api";
import { language } from "../shell/preferences";
import { navigate } from "../shell/router";
import { strings } from "../shell/strings";
import { Button, Card, Field, LinkButton } from "../ui";
import type { CourseChange, StudioCourse } from "../wire";
import { changeCourse, changeLesson, changeSign, changeTake, courseUrl, signsOf, takesOf } from "./api";
import { Check, FormDialog, SavedText } from "./parts";
import { common } from "./strings";
import { withText } from "./Texts";
import type { Work } from "./useWork";

const t = strings({
  en: {
    share: "Share the course",
    shareHint: "It becomes one file, which another Holosign imports.",
    videos: "Include my videos",
    videosHint: "Whoever gets the file can then see you. Without them it holds only the movement of hands and body.",
    download: "Export",
    about: "About the course",
    description: "Description",
    bin: "Bin",
    binEmpty: "Signs, takes and lessons that you delete wait here, and learners do not see them.",
    lesson: "Lesson",
    empty: "Empty the bin",
    emptyHint: "What is in it, videos included, is gone for good.",
    remove: "Delete the course",
    removeHint: "Learners lose it at once. You can restore it for 30 days, with their progress.",
  },
  ko: {
    share: "과정 공유",
    shareHint: "파일 하나로 내보내고, 다른 Holosign에서 가져올 수 있어요.",
    videos: "내 영상 포함",
    videosHint: "파일을 받는 사람이 내 모습을 볼 수 있어요. 영상을 빼면 손과 몸의 움직임만 담겨요.",
    download: "내보내기",
    about: "과정 정보",
    description: "설명",
    bin: "휴지통",
    binEmpty: "삭제한 수어, 촬영본, 단원이 여기에 보관돼요. 학습자에게는 보이지 않아요.",
    lesson: "단원",
    empty: "휴지통 비우기",
    emptyHint: "영상을 포함해 휴지통의 모든 것이 영구히 삭제돼요.",
    remove: "과정 삭제",
    removeHint: "학습자에게서 바로 사라져요. 30일 안에는 학습 기록과 함께 되살릴 수 있어요.",
  },
});

export function CourseSettings({ course, work }: { course: StudioCourse; work: Work }) {
  const [videos, setVideos] = useState(false);
  const [removing, setRemoving] = useState(false);
  const save = (change: CourseChange) => work.run(() => changeCourse(course.name, change), { text: common.saved });
  const hasVideos = signsOf(course).some((sign) => takesOf(sign).some((take) => take.has_video));
  const remove = async () => {
    await api("DELETE", courseUrl(course.name));
    navigate("/studio");
  };
  return (
    <div class="two-columns">
      <Card title={t.share}>
        <p class="muted">{t.shareHint}</p>
        {hasVideos && <Check label={t.videos} hint={t.videosHint} checked={videos} onChange={setVideos} />}
        <div>
          <LinkButton
            kind="primary"
            icon="download"
            download
            href={`${courseUrl(course.name)}/archive?videos=${videos}`}
          >
            {t.download}
          </LinkButton>
        </div>
      </Card>
      <Card title={t.about}>
        <Field label={common.title}>
          <SavedText value={course.title} maxLength={200} onSave={(title) => save({ title })} />
        </Field>
        <Field label={t.description}>
          <SavedText
            key={language.value}
            rows={3}
            value={course.descriptions[language.value] ?? ""}
            onSave={(text) => save({ descriptions: withText(course.descriptions, language.value, text) })}
          />
        </Field>
      </Card>
      <Bin course={course} work={work} />
      <Card title={t.remove}>
        <p class="muted">{t.removeHint}</p>
        <div>
          <Button kind="danger" icon="trash" onClick={() => setRemoving(true)}>
            {t.remove}
          </Button>
        </div>
      </Card>
      {removing && (
        <FormDialog title={t.remove} action={common.delete} danger onSubmit={remove} onClose={() => setRemoving(false)}>
          <p>{t.removeHint}</p>
        </FormDialog>
      )}
    </div>
  );
}

function binned({ name: course, signs, lessons }: StudioCourse) {
  const back = { deleted: false };
  return [
    ...signs.flatMap((sign) =>
      sign.deleted
        ? [{ id: sign.id, label: sign.name, restore: () => changeSign(course, sign.id, back) }]
        : sign.takes
            .map((take, index) => ({ ...take, label: `${sign.name} · ${take.variant || common.take(index + 1)}` }))
            .filter((take) => take.deleted)
            .map(({ id, label }) => ({ id, label, restore: () => changeTake(course, sign.id, id, back) })),
    ),
    ...lessons
      .filter((lesson) => lesson.deleted)
      .map(({ id, title }) => ({
        id: `lesson ${id}`,
        label: `${t.lesson} · ${title}`,
        restore: () => changeLesson(course, id, back),
      })),
  ];
}

function Bin({ course, work }: { course: StudioCourse; work: Work }) {
  const [emptying, setEmptying] = useState(false);
  const items = binned(course);
  const empty = async () => {
    await api("DELETE", `${courseUrl(course.name)}/bin`);
    work.tell({ text: common.saved });
  };
  return (
    <Card title={t.bin}>
      <p class="muted">{t.binEmpty}</p>
      {items.length > 0 && (
        <>
          <ul class="plain item-rows">
            {items.map(({ id, label, restore }) => (
              <li key={id}>
                <span class="item-text">{label}</span>
                <Button
                  small
                  aria-label={common.named(common.restore, label)}
                  onClick={() => work.run(restore, { text: common.saved })}
                >
                  {common.restore}
                </Button>
              </li>
            ))}
          </ul>
          <div>
            <Button kind="danger" onClick={() => setEmptying(true)}>
              {t.empty}
            </Button>
          </div>
        </>
      )}
      {emptying && (
        <FormDialog title={t.empty} action={common.delete} danger onSubmit={empty} onClose={() => setEmptying(false)}>
          <p>{t.emptyHint}</p>
        </FormDialog>
      )}
    </Card>
  );
}
