import { strings } from "../../shell/strings";
import type { SurveyAnswers } from "../../wire";
import type { Flow } from "../flow";
import { deliver, delivered } from "../outbox";
import { common } from "../strings";

export const t = strings({
  en: {
    name: "Survey",
    welcome: "How is Holosign working for you?",
    about: "Ten statements, about two minutes. Your answers stay on the computer that runs this tutor.",
    statements: [
      "Holosign is an effective way for me to learn signs.",
      "Seeing a sign in 3D helped me understand where the hands go and how they are turned.",
      "I learn more quickly here than from flat videos or pictures.",
      "I could use the signs that I learned here in a real conversation.",
      "I remember and repeat signs better than before I used Holosign.",
      "The 3D view made signs easy to watch and grasp.",
      "Learning and being tested with the hand sensor was convenient.",
      "The animation showed enough for me to follow a sign from start to end.",
      "The screens were easy to use.",
      "The 3D view made me want to keep learning.",
    ],
    scale: ["Strongly disagree", "Disagree", "Neither", "Agree", "Strongly agree"],
    thanks: "Thank you",
    saved: "If you answer again, the new answers replace these.",
  },
  ko: {
    name: "설문",
    welcome: "Holosign을 써 보니 어떠셨나요?",
    about: "열 문항, 2분쯤 걸려요. 답변은 Holosign을 실행 중인 컴퓨터에만 저장돼요.",
    statements: [
      "Holosign은 수어를 배우는 데 효과적이었다.",
      "3D로 보니 손의 위치와 방향을 이해하기 쉬웠다.",
      "평면 영상이나 그림으로 배울 때보다 빨리 배웠다.",
      "여기서 배운 수어를 실제 대화에서 쓸 수 있을 것 같다.",
      "사용하기 전보다 수어를 더 잘 기억하고 따라 할 수 있다.",
      "3D 화면 덕분에 수어를 한눈에 보고 이해할 수 있었다.",
      "손 인식 장치로 배우고 시험을 보는 것이 편리했다.",
      "애니메이션만으로 수어의 처음부터 끝까지 흐름을 알 수 있었다.",
      "화면이 쓰기 쉬웠다.",
      "3D 화면 덕분에 계속 배우고 싶어졌다.",
    ],
    scale: ["전혀 그렇지 않다", "그렇지 않다", "보통이다", "그렇다", "매우 그렇다"],
    thanks: "고맙습니다",
    saved: "다시 답하면 새 답변으로 바뀌어요.",
  },
});

export async function survey(flow: Flow): Promise<void> {
  await flow.choose(() => ({ title: t.welcome, lines: [t.about], choices: { start: common.start }, primary: "start" }));
  const answers: number[] = [];
  while (answers.length < t.statements.length) {
    const index = answers.length;
    const choice = await flow.choose<string>(() => ({
      title: t.statements[index],
      position: { index, count: t.statements.length },
      answers: true,
      choices: { ...Object.fromEntries(t.scale.map((label, at) => [at + 1, label])), back: index > 0 && common.back },
    }));
    if (choice === "back") answers.pop();
    else answers.push(Number(choice));
  }
  deliver("/api/survey", { answers } satisfies SurveyAnswers);
  await delivered();
  await flow.choose(() => ({ title: t.thanks, lines: [t.saved], choices: { done: common.done }, primary: "done" }));
}
