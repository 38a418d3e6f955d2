import { dominantHand, type Side } from "../../shell/preferences";
import { strings } from "../../shell/strings";
import { Choice } from "../../ui";

export const hands = strings({
  en: { question: "Which hand do you write with?", left: "Left hand", right: "Right hand" },
  ko: { question: "주로 쓰는 손은 어느 쪽인가요?", left: "왼손", right: "오른손" },
});

export function HandChoice() {
  const options = (["left", "right"] as const).map((value) => ({ value, label: hands[value] }));
  const choose = (side: Side) => {
    dominantHand.value = side;
  };
  return <Choice label={hands.question} options={options} value={dominantHand.value} onChange={choose} />;
}
