import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { api } from "../shell/api";
import { me } from "../shell/me";
import { useWork } from "../studio/useWork";
import { Button, Card, Notice } from "../ui";

export function OwnCode({ code }: { code: string }) {
  return (
    <div class="stack tight" role="status">
      <strong>{t`Your personal code`}</strong>
      <p class="big-code">{code}</p>
      <p class="muted">{t`Write it down or take a picture: it is shown only now. It signs you in on another device, so keep it to yourself.`}</p>
    </div>
  );
}

export function Account() {
  const work = useWork();
  const [code, setCode] = useState("");
  if (!me.value?.classroom) return null;
  const { name, teacher } = me.value;
  const renew = async () => setCode((await api("POST /api/me/code")).code);
  const signOut = async () => {
    await api("POST /api/sign-out");
    location.assign("/sign-in"); // a fresh page, which keeps nothing of this person's and stops the camera
  };
  return (
    <Card title={t`Your class`}>
      <p>
        {teacher
          ? t`You are signed in as the teacher.`
          : t`You are signed in as ${name}. Your teacher sees your results.`}
      </p>
      {!teacher &&
        (code ? (
          <OwnCode code={code} />
        ) : (
          <p class="muted">{t`To come back you need your personal code. If you have lost it, get a new one first.`}</p>
        ))}
      {work.outcome && <Notice tone="bad">{work.outcome.text}</Notice>}
      <div class="row">
        <Button onClick={() => work.run(signOut)}>{t`Sign out`}</Button>
        {!teacher && <Button onClick={() => work.run(renew)}>{t`New personal code`}</Button>}
      </div>
    </Card>
  );
}
