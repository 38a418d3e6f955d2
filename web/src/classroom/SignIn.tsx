import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ApiError, api } from "../shell/api";
import { me, refreshMe } from "../shell/me";
import { address, navigate } from "../shell/router";
import { chosenView, Tabs } from "../studio/parts";
import { useWork } from "../studio/useWork";
import { Button, Card, Field, Notice, Page } from "../ui";
import { OwnCode } from "./Account";

const viewNames = () => ({ join: t`I am new`, return: t`I have a code`, teacher: t`Teacher` });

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
  const [code, setCode] = useState(() => (me.value ? history.state?.code : undefined));
  const setupKey = link.get("setup");
  const view = chosenView(viewNames(), /^\/(classroom|studio)/.test(next.pathname) ? "teacher" : "join");
  const enter = async (fallback = "/") => {
    await refreshMe();
    navigate(next.origin === location.origin && next.pathname !== "/" ? next.href : fallback, { replace: true });
  };
  const join = async ({ code, name }: Fields) => {
    const joined = await api("POST /api/sign-in/join", { body: { code, name } });
    // Kept with this entry of the history, so that it outlasts a reload and goes when the learner moves on.
    history.replaceState(joined, "");
    setCode(joined.code);
  };
  // A learner who scans the code on the wall again is in already.
  useEffect(() => {
    if (me.value && !setupKey && !code) enter();
  }, []);

  if (code) {
    return (
      <Page key="joined" title={t`You are in`} narrow>
        <Card>
          <OwnCode code={code} />
          <Button kind="primary" onClick={() => enter()}>
            {t`Start learning`}
          </Button>
        </Card>
      </Page>
    );
  }
  if (setupKey) {
    const setUp = async ({ password, repeat }: Fields) => {
      if (password !== repeat) throw new Error(t`The two passwords differ.`);
      await api("POST /api/sign-in/teacher", { body: { password, setup_key: setupKey } });
      await enter("/classroom");
    };
    return (
      <Page title={t`Choose your password`} lead={t`It protects your courses and your learners' results.`} narrow>
        <Form
          action={t`Save and open the class`}
          onSubmit={setUp}
          refusals={{ 401: t`This link has been used or replaced. Start Holosign with --new-password for another.` }}
        >
          <Field label={t`New password`} hint={t`At least 10 characters.`}>
            <input name="password" type="password" required minLength={10} autocomplete="new-password" />
          </Field>
          <Field label={t`The same again`}>
            <input name="repeat" type="password" required autocomplete="new-password" />
          </Field>
        </Form>
      </Page>
    );
  }
  return (
    <Page title={t`Welcome to the class`} narrow>
      <Tabs label={t`Ways to sign in`} views={viewNames()} current={view} />
      {view === "join" && (
        <Form
          action={t`Join`}
          onSubmit={join}
          refusals={{
            401: t`That code is not right. Check it with your teacher.`,
            409: t`Someone in the class has that name. If it is you, use your personal code; if not, add an initial.`,
            423: t`Your teacher has stopped new learners from joining. Ask them to let you in.`,
          }}
        >
          <Field label={t`Class code`}>
            <input {...CODE_FIELD} defaultValue={link.get("join") ?? ""} />
          </Field>
          <Field
            label={t`Your name`}
            hint={t`Your full name, as your teacher knows it. Only your teacher sees your name and your results.`}
          >
            <input name="name" required maxLength={60} autocomplete="name" />
          </Field>
        </Form>
      )}
      {view === "return" && (
        <Form
          action={t`Sign in`}
          onSubmit={({ code }) => api("POST /api/sign-in/learner", { body: { code } }).then(() => enter())}
          refusals={{ 401: t`That code is not right. Check it with your teacher.` }}
        >
          <Field
            label={t`Your personal code`}
            hint={t`You got it when you joined. If it is lost, your teacher can give you a new one.`}
          >
            <input {...CODE_FIELD} />
          </Field>
        </Form>
      )}
      {view === "teacher" && (
        <Form
          action={t`Sign in`}
          onSubmit={({ password }) =>
            api("POST /api/sign-in/teacher", { body: { password } }).then(() => enter("/classroom"))
          }
          refusals={{
            401: t`That password is not right.`,
            409: t`No password is set yet. Open the teacher's link that Holosign printed when it started.`,
          }}
        >
          <Field label={t`Password`} hint={t`Forgotten? Start Holosign with --new-password.`}>
            <input name="password" type="password" required autocomplete="current-password" />
          </Field>
        </Form>
      )}
    </Page>
  );
}

type Fields = Record<string, string>;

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
    const said: Record<number, string> = { 429: t`Too many wrong tries. Wait 10 seconds.`, ...refusals };
    throw new Error((error instanceof ApiError && said[error.status]) || error.message);
  };
  return (
    <form
      class="card stack"
      onSubmit={(event) => {
        event.preventDefault();
        const fields = Object.fromEntries(new FormData(event.currentTarget)) as Fields;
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
