import { useState } from "preact/hooks";
import { api } from "../shell/api";
import { me } from "../shell/me";
import { strings } from "../shell/strings";
import { useWork } from "../studio/useWork";
import { Button, Card, Notice } from "../ui";
import type { PersonalCode } from "../wire";

const t = strings({
  en: {
    title: "Your class",
    learner: (name: string) => `You are signed in as ${name}. Your teacher sees your results.`,
    teacher: "You are signed in as the teacher.",
    signOut: "Sign out",
    signOutHint: "To come back you need your personal code. If you have lost it, get a new one first.",
    renew: "New personal code",
    code: "Your personal code",
    codeHint:
      "Write it down or take a picture: it is shown only now. It signs you in on another device, so keep it to yourself.",
  },
  ko: {
    title: "내 학급",
    learner: (name: string) => `${name} 님으로 로그인했어요. 선생님이 학습 결과를 볼 수 있어요.`,
    teacher: "선생님으로 로그인했어요.",
    signOut: "로그아웃",
    signOutHint: "다시 로그인하려면 개인 코드가 필요해요. 잃어버렸다면 먼저 새 코드를 받으세요.",
    renew: "새 개인 코드",
    code: "내 개인 코드",
    codeHint: "지금만 보이니 적어 두거나 사진을 찍어 두세요. 다른 기기에서 로그인할 때 쓰므로 남에게 알려 주지 마세요.",
  },
});

export function OwnCode({ code }: { code: string }) {
  return (
    <div class="stack tight" role="status">
      <strong>{t.code}</strong>
      <p class="big-code">{code}</p>
      <p class="muted">{t.codeHint}</p>
    </div>
  );
}

export function Account() {
  const work = useWork();
  const [code, setCode] = useState("");
  if (!me.value?.classroom) return null;
  const { name, teacher } = me.value;
  const renew = async () => setCode((await api<PersonalCode>("POST", "/api/me/code")).code);
  const signOut = async () => {
    await api("POST", "/api/sign-out");
    location.assign("/sign-in"); // a fresh page, which keeps nothing of this person's and stops the camera
  };
  return (
    <Card title={t.title}>
      <p>{teacher ? t.teacher : t.learner(name)}</p>
      {!teacher && (code ? <OwnCode code={code} /> : <p class="muted">{t.signOutHint}</p>)}
      {work.outcome && <Notice tone="bad">{work.outcome.text}</Notice>}
      <div class="row">
        <Button onClick={() => work.run(signOut)}>{t.signOut}</Button>
        {!teacher && <Button onClick={() => work.run(renew)}>{t.renew}</Button>}
      </div>
    </Card>
  );
}
