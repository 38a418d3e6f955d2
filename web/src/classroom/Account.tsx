import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { api } from "../shell/api";
import { me } from "../shell/me";
import { Check, FormDialog } from "../studio/parts";
import { useWork } from "../studio/useWork";
import { Button, Card, Loaded, Notice, useLoad } from "../ui";

export function OwnCode({ code }: { code: string }) {
  return (
    <div class="stack tight" role="status">
      <strong>{t`Your personal code`}</strong>
      <p class="big-code">{code}</p>
      <p class="muted">{t`Write it down or take a picture: it is shown only now. It signs you in on another device, so keep it to yourself.`}</p>
    </div>
  );
}

export function TakesConsent() {
  const consent = useLoad(() => api("GET /api/me/consent"), []);
  const work = useWork(consent.reload);
  return (
    <Loaded from={consent}>
      {({ allows_takes }) => (
        <>
          <Check
            checked={allows_takes}
            onChange={(allowed) => work.run(() => api("PUT /api/me/consent", { body: { allows_takes: allowed } }))}
            label={t`My teacher may keep my good attempts in the course`}
            hint={t`They help Holosign recognise the sign. Only the movement is kept, without your name or picture. Whoever has the course can watch it, and it stays there if you erase your data.`}
          />
          {work.outcome && <Notice tone="bad">{work.outcome.text}</Notice>}
        </>
      )}
    </Loaded>
  );
}

export function Account() {
  const work = useWork();
  const [code, setCode] = useState("");
  const [renewing, setRenewing] = useState(false);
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
      {!teacher && <TakesConsent />}
      {!teacher &&
        (code ? (
          <OwnCode code={code} />
        ) : (
          <p class="muted">{t`To come back you need your personal code. If you have lost it, get a new one first.`}</p>
        ))}
      {work.outcome && <Notice tone="bad">{work.outcome.text}</Notice>}
      <div class="row">
        <Button onClick={() => work.run(signOut)}>{t`Sign out`}</Button>
        {!teacher && <Button onClick={() => setRenewing(true)}>{t`New personal code`}</Button>}
      </div>
      {renewing && (
        <FormDialog
          title={t`New personal code`}
          action={t`New code`}
          onSubmit={renew}
          onClose={() => setRenewing(false)}
        >
          <p>{t`Your old code stops working, and your other devices are signed out. This one stays signed in.`}</p>
        </FormDialog>
      )}
    </Card>
  );
}
