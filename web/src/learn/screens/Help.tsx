import { strings } from "../../shell/strings";
import { Card, LinkButton, Page } from "../../ui";
import { sections } from "../routes";
import { common } from "../strings";
import { link, useScene } from "../useScene";

const t = strings({
  en: {
    topics: [
      [
        "Making a sign",
        "Keep your head, shoulders and hands in view, with the light in front of you. Make the sign, then lower your hands or hold still. There is nothing to press.",
      ],
      [
        "Reading the answer",
        "“Almost” is the right sign with a fault. A ghost of your hands plays over the model, with the fault marked. If Holosign refuses a sign that you made well, choose “I was right”. A sign that was not seen never counts against you.",
      ],
      [
        "Without mouse or keyboard",
        "Point with one finger and hold it over a button until the ring fills. Point at the top or bottom edge to scroll. While a sign is awaited, pointing is off: hold both hands up, wide apart, to bring it back.",
      ],
      [
        "Study, practice, test, review",
        "Study shows each sign three times. Practice has you copy it. A test asks for random signs against a countdown. The daily review brings a sign back just before you would forget it. Exit or Escape leaves any of them.",
      ],
      [
        "What Holosign cannot do",
        "It is a practice aid, not a translator or a teacher. Face and torso carry grammar, and it does not judge them. Signs differ between regions, and all those forms are right. The built-in courses were written by an AI model and have not been reviewed by Deaf signers.",
      ],
      [
        "Your privacy",
        "The camera's picture stays in your browser. Only the positions of your hands and upper body go to the computer that runs Holosign. You can download or erase your data in Settings.",
      ],
    ],
    brief: ["Sign, then lower your hands or hold still.", "To press a button, point at it and hold."],
    survey: "Take the survey",
  },
  ko: {
    topics: [
      [
        "수어 하기",
        "빛을 마주 보고 머리와 어깨, 두 손이 보이게 앉으세요. 수어를 한 뒤 손을 내리거나 잠깐 멈추면 돼요. 아무것도 누를 필요가 없어요.",
      ],
      [
        "결과 보기",
        "“거의 맞았어요”는 수어는 맞지만 고칠 점이 있다는 뜻이에요. 내 손이 시범 위에 겹쳐 재생되고 고칠 곳이 표시돼요. 맞게 했는데 틀렸다고 하면 “맞게 했어요”를 고르세요. 보지 못한 수어는 틀린 것으로 치지 않아요.",
      ],
      [
        "마우스와 키보드 없이 쓰기",
        "검지로 버튼을 가리키고 원이 다 찰 때까지 기다리세요. 화면 위아래 끝을 가리키면 스크롤돼요. 수어를 기다리는 동안에는 가리키기가 꺼지는데, 두 손을 들어 넓게 벌리고 있으면 다시 켜져요.",
      ],
      [
        "학습, 연습, 시험, 복습",
        "학습에서는 수어를 세 번씩 보여 줘요. 연습에서는 직접 따라 해요. 시험에서는 무작위로 나오는 수어를 제한 시간 안에 해요. 오늘의 복습은 잊어버리기 직전의 수어를 다시 물어봐요. 나가기나 Esc 키로 언제든 나올 수 있어요.",
      ],
      [
        "Holosign이 할 수 없는 것",
        "연습을 돕는 도구일 뿐, 통역사나 선생님이 아니에요. 표정과 몸의 움직임도 문법이지만 판단하지 않아요. 수어는 지역마다 다르고 모두 맞는 표현이에요. 기본 과정은 AI 모델이 작성했으며 농인의 검수를 받지 않았어요.",
      ],
      [
        "개인정보",
        "카메라 영상은 브라우저 밖으로 나가지 않아요. 손과 상체의 위치만 Holosign을 실행 중인 컴퓨터로 보내요. 설정에서 내 데이터를 내려받거나 지울 수 있어요.",
      ],
    ],
    brief: ["수어를 한 뒤 손을 내리거나 잠깐 멈추세요.", "버튼은 가리킨 채 기다리면 눌려요."],
    survey: "설문 참여하기",
  },
});

export default function Help() {
  useScene({
    title: sections.help,
    lines: [...t.brief, common.pauseGesture],
    actions: [link("exit", common.back, "/"), link("survey", t.survey, "/survey")],
  });
  return (
    <Page title={sections.help} actions={<LinkButton href="/survey">{t.survey}</LinkButton>}>
      <div class="topics">
        {t.topics.map(([title, text]) => (
          <Card key={title} title={title}>
            <p>{text}</p>
          </Card>
        ))}
      </div>
    </Page>
  );
}
