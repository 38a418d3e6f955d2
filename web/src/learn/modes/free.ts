import { strings } from "../../shell/strings";
import type { Answer, CourseView, SignView } from "../../wire";
import { meaningOf, signsOf } from "../course";
import type { Flow } from "../flow";
import { common, modeNames } from "../strings";
import { summary } from "./views";
import { speak, voices } from "./voice";

const SHOWN = 12;

const t = strings({
  en: {
    invite: "Sign anything from this course, with a short stop after each sign.",
    unknown: "That was not a sign that I know from this course.",
    caveat: "These are single signs, not a translation.",
    noVoice: "This device has no voice of its own, so the captions cannot be spoken.",
    speak: "Speak the captions",
    silence: "Stop speaking",
    clear: "Clear",
    finish: "Finish",
    finished: "What you signed",
    nothing: "No sign was recognised.",
  },
  ko: {
    invite: "이 과정의 수어를 자유롭게 해 보세요. 하나가 끝날 때마다 잠깐 멈춰 주세요.",
    unknown: "이 과정에서 찾을 수 없는 수어예요.",
    caveat: "낱낱의 수어를 보여 줄 뿐, 번역이 아니에요.",
    noVoice: "이 기기에는 자체 음성이 없어 자막을 읽어 줄 수 없어요.",
    speak: "자막 읽어 주기",
    silence: "읽기 끄기",
    clear: "지우기",
    finish: "마치기",
    finished: "내가 한 수어",
    nothing: "인식된 수어가 없어요.",
  },
});

export async function free(flow: Flow, course: CourseView): Promise<void> {
  let signed: SignView[] = [];
  let speaking = false;
  let unknown = false;
  let follows = false;
  for (;;) {
    const outcome: Answer | "finish" | "voice" | "clear" = await flow.attempt(
      () => ({
        title: modeNames.free,
        captions: signed.slice(-SHOWN).map(meaningOf),
        status: unknown ? t.unknown : t.invite,
        caveat: [t.caveat, common.grammar, voices.value.length === 0 ? t.noVoice : ""].join(" "),
        liveHands: true,
        choices: {
          finish: t.finish,
          voice: voices.value.length > 0 && (speaking ? t.silence : t.speak),
          clear: signed.length > 0 && t.clear,
        },
      }),
      { task: "recognize", course: course.name, follows },
    );
    if (outcome === "finish") break;
    if (outcome === "voice") speaking = !speaking;
    if (outcome === "clear") signed = [];
    follows = typeof outcome !== "string";
    unknown = typeof outcome !== "string" && outcome.verdict === "wrong";
    if (typeof outcome === "string" || outcome.verdict !== "right") continue;
    for (const sign of signsOf(course, [outcome.matches[0].sign])) {
      signed.push(sign);
      if (speaking) speak(meaningOf(sign));
    }
  }
  if (await summary(flow, () => ({ title: t.finished, lines: [signed.map(meaningOf).join(" · ") || t.nothing] }))) {
    await free(flow, course);
  }
}
