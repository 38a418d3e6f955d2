import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ApiError, api } from "../shell/api";
import { me, refreshMe } from "../shell/me";
import { address, navigate } from "../shell/router";
import { strings } from "../shell/strings";
import { chosenView, Tabs } from "../studio/parts";
import { useWork } from "../studio/useWork";
import { Button, Card, Field, Notice, Page } from "../ui";
import type { PersonalCode } from "../wire";
import { OwnCode } from "./Account";

const t = strings({
  en: {
    title: "Welcome to the class",
    ways: "Ways to sign in",
    views: { join: "I am new", return: "I have a code", teacher: "Teacher" },
    name: "Your name",
    nameHint: "Your teacher sees your name and your results. Other learners see neither.",
    joinCode: "Class code",
    join: "Join",
    ownCode: "Your personal code",
    ownCodeHint: "You got it when you joined. If it is lost, your teacher can give you a new one.",
    password: "Password",
    forgot: "Forgotten? Start Holosign with --new-password.",
    signIn: "Sign in",
    setUp: "Choose your password",
    setUpLead: "It protects your courses and your learners' results.",
    newPassword: "New password",
    passwordHint: "At least 10 characters.",
    repeat: "The same again",
    differ: "The two passwords differ.",
    save: "Save and open the class",
    joined: "You are in",
    start: "Start learning",
    wrongCode: "That code is not right. Check it with your teacher.",
    wrongPassword: "That password is not right.",
    usedLink: "This link has been used or replaced. Start Holosign with --new-password for another.",
    nameTaken: "Someone in the class has that name. If it is you, use your personal code; if not, add an initial.",
    noPassword: "No password is set yet. Open the teacher's link that Holosign printed when it started.",
    tooMany: "Too many wrong tries. Wait 10 seconds.",
  },
  ko: {
    title: "수업에 오신 것을 환영해요",
    ways: "로그인 방법",
    views: { join: "처음이에요", return: "개인 코드", teacher: "선생님" },
    name: "이름",
    nameHint: "이름과 학습 결과는 선생님만 볼 수 있고, 다른 학습자에게는 보이지 않아요.",
    joinCode: "학급 코드",
    join: "참여하기",
    ownCode: "내 개인 코드",
    ownCodeHint: "처음 참여할 때 받은 코드예요. 잃어버렸다면 선생님이 새로 만들어 줄 수 있어요.",
    password: "비밀번호",
    forgot: "잊으셨다면 Holosign을 --new-password 옵션으로 시작하세요.",
    signIn: "로그인",
    setUp: "비밀번호를 정해 주세요",
    setUpLead: "과정과 학습자의 결과를 보호해요.",
    newPassword: "새 비밀번호",
    passwordHint: "10자 이상이어야 해요.",
    repeat: "한 번 더 입력",
    differ: "두 비밀번호가 서로 달라요.",
    save: "저장하고 학급 열기",
    joined: "참여했어요",
    start: "학습 시작",
    wrongCode: "코드가 맞지 않아요. 선생님께 확인해 주세요.",
    wrongPassword: "비밀번호가 맞지 않아요.",
    usedLink: "이미 사용했거나 바뀐 링크예요. Holosign을 --new-password 옵션으로 다시 시작해 주세요.",
    nameTaken: "같은 이름이 이미 있어요. 본인이라면 개인 코드로 로그인하고, 아니라면 이름을 조금 다르게 적어 주세요.",
    noPassword: "아직 비밀번호가 없어요. Holosign을 시작할 때 나온 선생님용 링크를 열어 주세요.",
    tooMany: "틀린 횟수가 너무 많아요. 10초 뒤에 다시 해 주세요.",
  },
});

const CODE_FIELD = {
  name: "code",
  required: true,
  class: "code-field",
  autocapitalize: "characters",
  autocomplete: "off",
  spellcheck: false,
} as const;

export default function SignIn() {
  // Kept from the first address, since the tabs change it.
  const [link] = useState(() => new URLSearchParams(location.hash.slice(1)));
  const [next] = useState(() => new URL(address.value.searchParams.get("next") ?? "/", location.origin));
  const [code, setCode] = useState<string | null>(null);
  const setupKey = link.get("setup");
  const view = chosenView(t.views, /^\/(classroom|studio)/.test(next.pathname) ? "teacher" : "join");
  const enter = async (fallback = "/") => {
    await refreshMe();
    navigate(next.origin === location.origin && next.pathname !== "/" ? next.href : fallback, { replace: true });
  };
  // A learner who scans the code on the wall again is in already.
  useEffect(() => {
    if (me.value && !setupKey) enter();
  }, []);

  if (code) {
    return (
      <Page key="joined" title={t.joined} narrow>
        <Card>
          <OwnCode code={code} />
          <Button kind="primary" onClick={() => enter()}>
            {t.start}
          </Button>
        </Card>
      </Page>
    );
  }
  if (setupKey) {
    const setUp = async ({ password, repeat }: Fields) => {
      if (password !== repeat) throw new Error(t.differ);
      await api("POST", "/api/sign-in/teacher", { password, setup_key: setupKey });
      await enter("/classroom");
    };
    return (
      <Page title={t.setUp} lead={t.setUpLead} narrow>
        <Form action={t.save} onSubmit={setUp} refusals={{ 401: t.usedLink }}>
          <Field label={t.newPassword} hint={t.passwordHint}>
            <input name="password" type="password" required minLength={10} autocomplete="new-password" />
          </Field>
          <Field label={t.repeat}>
            <input name="repeat" type="password" required autocomplete="new-password" />
          </Field>
        </Form>
      </Page>
    );
  }
  return (
    <Page title={t.title} narrow>
      <Tabs label={t.ways} views={t.views} current={view} />
      {view === "join" && (
        <Form
          action={t.join}
          onSubmit={async (fields) => setCode((await api<PersonalCode>("POST", "/api/sign-in/join", fields)).code)}
          refusals={{ 401: t.wrongCode, 409: t.nameTaken }}
        >
          <Field label={t.joinCode}>
            <input {...CODE_FIELD} defaultValue={link.get("join") ?? ""} />
          </Field>
          <Field label={t.name} hint={t.nameHint}>
            <input name="name" required maxLength={60} autocomplete="name" />
          </Field>
        </Form>
      )}
      {view === "return" && (
        <Form
          action={t.signIn}
          onSubmit={(fields) => api("POST", "/api/sign-in/learner", fields).then(() => enter())}
          refusals={{ 401: t.wrongCode }}
        >
          <Field label={t.ownCode} hint={t.ownCodeHint}>
            <input {...CODE_FIELD} />
          </Field>
        </Form>
      )}
      {view === "teacher" && (
        <Form
          action={t.signIn}
          onSubmit={(fields) => api("POST", "/api/sign-in/teacher", fields).then(() => enter("/classroom"))}
          refusals={{ 401: t.wrongPassword, 409: t.noPassword }}
        >
          <Field label={t.password} hint={t.forgot}>
            <input name="password" type="password" required autocomplete="current-password" />
          </Field>
        </Form>
      )}
    </Page>
  );
}

type Fields = Record<string, FormDataEntryValue>;

interface FormProps {
  action: string;
  onSubmit: (fields: Fields) => Promise<unknown>;
  /** What to say, by the answer's status. */
  refusals: Record<number, string>;
  children: ComponentChildren;
}

function Form({ action, onSubmit, refusals, children }: FormProps) {
  const work = useWork();
  const explain = (error: Error) => {
    const said: Record<number, string> = { 429: t.tooMany, ...refusals };
    throw new Error((error instanceof ApiError && said[error.status]) || error.message);
  };
  return (
    <form
      class="card stack"
      onSubmit={(event) => {
        event.preventDefault();
        const fields = Object.fromEntries(new FormData(event.currentTarget));
        work.dismiss();
        if (!work.busy) work.run(() => onSubmit(fields).catch(explain));
      }}
    >
      {children}
      {work.outcome && <Notice tone="bad">{work.outcome.text}</Notice>}
      <Button type="submit" kind="primary" aria-busy={work.busy}>
        {action}
      </Button>
    </form>
  );
}
