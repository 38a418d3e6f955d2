import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { api } from "../shell/api";
import { FormDialog } from "../studio/parts";
import { Button, Card, Dialog } from "../ui";
import type { MemberView, PersonalCode } from "../wire";
import { ofClass, type PartProps } from "./parts";

export function Members({ view, work }: PartProps) {
  const { address, invitation, members } = view;
  const [renewing, setRenewing] = useState<MemberView | null>(null);
  const [renewed, setRenewed] = useState<(MemberView & PersonalCode) | null>(null);
  const [removing, setRemoving] = useState<MemberView | null>(null);
  const allow = (allowed: boolean) => () =>
    work.run(() => api("PUT /api/classroom/joining", { ...ofClass(view), body: { allowed } }));
  const renew = async (member: MemberView) => {
    setRenewed({
      ...member,
      ...(await api("POST /api/classroom/members/{member}/code", { path: { member: member.id } })),
    });
  };
  const remove = async ({ id, name }: MemberView) => {
    await api("DELETE /api/classroom/members/{member}", { path: { member: id } });
    work.tell({ text: t`Deleted “${name}”.` });
  };
  return (
    <div class="two-columns wide-first">
      <Card title={t`Invite learners`}>
        {address === null ? (
          <>
            <p>{t`Learners cannot reach Holosign now, since it answers only this computer. Stop it, and start it like this:`}</p>
            <code class="command">holosign serve --host 0.0.0.0</code>
          </>
        ) : invitation ? (
          <>
            <div class="invitation">
              <img src={invitation.qr} alt={t`QR code of the link for joining`} />
              <div class="stack">
                <p>{t`Scan the code, or open ${address} and type:`}</p>
                <p class="big-code">{invitation.code}</p>
                <p class="muted small">{t`If a browser warns about the certificate, choose Advanced, then Proceed.`}</p>
              </div>
            </div>
            <div class="row">
              <Button
                kind="primary"
                onClick={() => work.run(() => navigator.clipboard.writeText(invitation.link), { text: t`Copied` })}
              >
                {t`Copy the link`}
              </Button>
              <Button kind="quiet" onClick={allow(true)}>
                {t`Change the code`}
              </Button>
              <Button kind="quiet" onClick={allow(false)}>
                {t`Stop joining`}
              </Button>
            </div>
          </>
        ) : (
          <>
            <p class="muted">{t`Nobody new can join. Those who have joined still can sign in.`}</p>
            <div>
              <Button kind="primary" onClick={allow(true)}>
                {t`Let learners join`}
              </Button>
            </div>
          </>
        )}
      </Card>
      <Card title={t`In the class`}>
        {!members.length && <p class="muted">{t`Nobody has joined yet.`}</p>}
        <ul class="plain item-rows">
          {members.map((member) => (
            <li key={member.id}>
              <span class="item-text">{member.name}</span>
              <Button
                small
                kind="quiet"
                aria-label={t`${{ action: t`New code` }}: ${{ name: member.name }}`}
                onClick={() => setRenewing(member)}
              >
                {t`New code`}
              </Button>
              <Button
                small
                kind="quiet"
                icon="trash"
                aria-label={t`${{ action: t`Remove` }}: ${{ name: member.name }}`}
                onClick={() => setRemoving(member)}
              />
            </li>
          ))}
        </ul>
      </Card>
      {renewing && (
        <FormDialog
          title={t`A new personal code for ${{ name: renewing.name }}`}
          action={t`New code`}
          onSubmit={() => renew(renewing)}
          onClose={() => setRenewing(null)}
        >
          <p>{t`For a learner who has lost theirs. The old code stops working, and their devices are signed out.`}</p>
        </FormDialog>
      )}
      {renewed && !renewing && (
        <Dialog title={t`A new personal code for ${{ name: renewed.name }}`} onClose={() => setRenewed(null)}>
          <p class="big-code">{renewed.code}</p>
          <p class="muted">{t`Give it to them: it is shown only now.`}</p>
          <Button kind="primary" onClick={() => setRenewed(null)}>
            {t`Done`}
          </Button>
        </Dialog>
      )}
      {removing && (
        <FormDialog
          title={t`Remove ${{ name: removing.name }}?`}
          action={t`Remove`}
          danger
          onSubmit={() => remove(removing)}
          onClose={() => setRemoving(null)}
        >
          <p>{t`Their results are erased for good.`}</p>
        </FormDialog>
      )}
    </div>
  );
}
