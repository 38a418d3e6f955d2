import type { Signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { session } from "../../live/session";
import { SensorChoice, SensorPanel } from "../../sensors/SensorPanel";
import { api } from "../../shell/api";
import { me, refreshMe } from "../../shell/me";
import { dominantHand, language, theme } from "../../shell/preferences";
import { Slot } from "../../shell/Slot";
import { strings } from "../../shell/strings";
import { Button, Card, Choice, Dialog, LinkButton, Notice, Page } from "../../ui";
import { pace } from "../preferences";
import { sections } from "../routes";
import { common } from "../strings";
import { link, useScene } from "../useScene";
import { HandChoice, hands } from "./HandChoice";

const t = strings({
  en: {
    signing: "Signing",
    pace: "Pace",
    normal: "Normal",
    normalHint: "Screens move on by themselves.",
    relaxed: "No hurry",
    relaxedHint: "Three times as long to sign, and each screen waits for you.",
    display: "Display",
    language: "Language",
    theme: "Theme",
    system: "Automatic",
    light: "Light",
    dark: "Dark",
    data: "Your data",
    kept: "Holosign keeps your results, your survey answers, and the hand positions of your last 20 attempts. It never keeps a picture of you.",
    download: "Download my data",
    erase: "Erase my data",
    sure: "Erase all your data?",
    loss: "Your progress in every course is erased for good.",
    leaves: "You also leave the class.",
    keep: "Keep it",
    confirm: "Erase for good",
    erased: "Your data has been erased.",
  },
  ko: {
    signing: "수어 하기",
    pace: "진행 속도",
    normal: "보통",
    normalHint: "화면이 자동으로 넘어가요.",
    relaxed: "여유 있게",
    relaxedHint: "제한 시간이 세 배이고, 화면이 자동으로 넘어가지 않아요.",
    display: "화면",
    language: "언어",
    theme: "테마",
    system: "자동",
    light: "밝게",
    dark: "어둡게",
    data: "내 데이터",
    kept: "학습 결과와 설문 답변, 최근 시도 20개의 손 위치를 저장해요. 내 모습이 담긴 영상은 저장하지 않아요.",
    download: "내 데이터 내려받기",
    erase: "내 데이터 지우기",
    sure: "데이터를 모두 지울까요?",
    loss: "모든 과정의 진도가 지워지고 되돌릴 수 없어요.",
    leaves: "수업에서도 나가게 돼요.",
    keep: "그대로 두기",
    confirm: "완전히 지우기",
    erased: "데이터를 지웠어요.",
  },
});

const setting = <T,>(kept: Signal<T>) => ({
  value: kept.value,
  onChange: (value: T) => {
    kept.value = value;
  },
});

function YourData() {
  const [asking, setAsking] = useState(false);
  const [outcome, setOutcome] = useState<"erased" | Error>();
  const erase = () => {
    setAsking(false);
    api("DELETE", "/api/me")
      .then(refreshMe)
      .then(() => setOutcome("erased"), setOutcome);
  };
  return (
    <Card title={t.data}>
      <p class="muted">{t.kept}</p>
      <div class="row">
        <LinkButton icon="download" href="/api/me/export" download>
          {t.download}
        </LinkButton>
        <Button kind="danger" icon="trash" onClick={() => setAsking(true)}>
          {t.erase}
        </Button>
      </div>
      <div role="status">
        {outcome === "erased" ? (
          <Notice tone="good">{t.erased}</Notice>
        ) : (
          outcome && <Notice tone="bad">{outcome.message}</Notice>
        )}
      </div>
      {asking && (
        <Dialog title={t.sure} onClose={() => setAsking(false)}>
          <p>
            {t.loss} {!me.value?.teacher && t.leaves}
          </p>
          <div class="row">
            <Button kind="primary" onClick={() => setAsking(false)}>
              {t.keep}
            </Button>
            <Button kind="danger" onClick={erase}>
              {t.confirm}
            </Button>
          </div>
        </Dialog>
      )}
    </Card>
  );
}

/** In a hologram or a headset, a setting is one button that turns it to its other value. */
function toggle<T>(id: string, label: string, kept: Signal<T>, values: [T, T]) {
  return { id, label, run: () => setting(kept).onChange(values[kept.value === values[0] ? 1 : 0]) };
}

const LANGUAGES = [
  { value: "en" as const, label: "English" },
  { value: "ko" as const, label: "한국어" },
];

export default function Settings() {
  useScene({
    title: sections.settings,
    lines: [],
    actions: [
      toggle("hand", hands[dominantHand.value], dominantHand, ["left", "right"]),
      toggle("pace", `${t.pace}: ${t[pace.value]}`, pace, ["normal", "relaxed"]),
      toggle("language", "English / 한국어", language, ["en", "ko"]),
      link("exit", common.back, "/"),
    ],
  });
  const paces = (["normal", "relaxed"] as const).map((value) => ({ value, label: t[value], hint: t[`${value}Hint`] }));
  const themes = (["system", "light", "dark"] as const).map((value) => ({ value, label: t[value] }));
  return (
    <Page title={sections.settings} narrow>
      <Card title={t.signing}>
        <HandChoice />
        <SensorChoice />
        {session.sensor.value && (
          <div class="framing">
            <SensorPanel />
          </div>
        )}
        <Choice label={t.pace} options={paces} {...setting(pace)} />
      </Card>
      <Card title={t.display}>
        <Choice label={t.language} options={LANGUAGES} {...setting(language)} />
        <Choice label={t.theme} options={themes} {...setting(theme)} />
      </Card>
      <Slot name="settings" />
      <YourData />
    </Page>
  );
}
