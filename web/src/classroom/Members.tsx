import { useState } from "preact/hooks";
import { api } from "../shell/api";
import { strings } from "../shell/strings";
import { FormDialog } from "../studio/parts";
import { common } from "../studio/strings";
import { Button, Card, Dialog } from "../ui";
import type { MemberView, PersonalCode } from "../wire";
import type { PartProps } from "./Classroom";

const t = strings({
  en: {
    invite: "Invite learners",
    qr: "QR code of the link for joining",
    how: (address: string) => `Scan the code, or open ${address} and type:`,
    warning: "If a browser warns about the certificate, choose Advanced, then Proceed.",
    copy: "Copy the link",
    copied: "Copied",
    change: "Change the code",
    close: "Stop joining",
    closed: "Nobody new can join. Those who have joined still can sign in.",
    open: "Let learners join",
    members: "In the class",
    nobody: "Nobody has joined yet.",
    renew: "New code",
    renewFor: (name: string) => `A new personal code for ${name}`,
    renewHint: "For a learner who has lost theirs. The old code stops working, and their devices are signed out.",
    giveHint: "Give it to them: it is shown only now.",
    done: "Done",
    remove: "Remove",
    removeWho: (name: string) => `Remove ${name}?`,
    removeHint: "Their results are erased for good.",
  },
  ko: {
    invite: "학습자 초대",
    qr: "참여 링크 QR 코드",
    how: (address: string) => `QR 코드를 찍거나, ${address} 에서 이 코드를 입력하세요.`,
    warning: "브라우저에 인증서 경고가 나오면 ‘고급’을 누른 뒤 계속 진행하세요.",
    copy: "링크 복사",
    copied: "복사했어요",
    change: "코드 바꾸기",
    close: "참여 막기",
    closed: "지금은 새로 참여할 수 없어요. 이미 참여한 학습자는 계속 로그인할 수 있어요.",
    open: "참여 허용",
    members: "참여한 학습자",
    nobody: "아직 참여한 사람이 없어요.",
    renew: "새 코드",
    renewFor: (name: string) => `${name} 님의 새 개인 코드`,
    renewHint: "코드를 잃어버린 학습자에게 써요. 이전 코드는 쓸 수 없게 되고 모든 기기에서 로그아웃돼요.",
    giveHint: "지금만 보이니 학습자에게 전해 주세요.",
    done: "완료",
    remove: "내보내기",
    removeWho: (name: string) => `${name} 님을 내보낼까요?`,
    removeHint: "학습 결과가 영구히 삭제돼요.",
  },
});

export function Members({ view: { address, invitation, members }, work }: PartProps) {
  const [renewing, setRenewing] = useState<MemberView | null>(null);
  const [renewed, setRenewed] = useState<(MemberView & PersonalCode) | null>(null);
  const [removing, setRemoving] = useState<MemberView | null>(null);
  const allow = (allowed: boolean) => () => work.run(() => api("PUT", "/api/classroom/joining", { allowed }));
  const renew = async (member: MemberView) => {
    setRenewed({ ...member, ...(await api<PersonalCode>("POST", `/api/classroom/members/${member.id}/code`)) });
  };
  const remove = async ({ id, name }: MemberView) => {
    await api("DELETE", `/api/classroom/members/${id}`);
    work.tell({ text: common.deleted(name) });
  };
  return (
    <div class="two-columns wide-first">
      <Card title={t.invite}>
        {invitation ? (
          <>
            <div class="invitation">
              <img src={invitation.qr} alt={t.qr} />
              <div class="stack">
                <p>{t.how(address)}</p>
                <p class="big-code">{invitation.code}</p>
                <p class="muted small">{t.warning}</p>
              </div>
            </div>
            <div class="row">
              <Button
                kind="primary"
                onClick={() => work.run(() => navigator.clipboard.writeText(invitation.link), { text: t.copied })}
              >
                {t.copy}
              </Button>
              <Button kind="quiet" onClick={allow(true)}>
                {t.change}
              </Button>
              <Button kind="quiet" onClick={allow(false)}>
                {t.close}
              </Button>
            </div>
          </>
        ) : (
          <>
            <p class="muted">{t.closed}</p>
            <div>
              <Button kind="primary" onClick={allow(true)}>
                {t.open}
              </Button>
            </div>
          </>
        )}
      </Card>
      <Card title={t.members}>
        {!members.length && <p class="muted">{t.nobody}</p>}
        <ul class="plain item-rows">
          {members.map((member) => (
            <li key={member.id}>
              <span class="item-text">{member.name}</span>
              <Button
                small
                kind="quiet"
                aria-label={common.named(t.renew, member.name)}
                onClick={() => setRenewing(member)}
              >
                {t.renew}
              </Button>
              <Button
                small
                kind="quiet"
                icon="trash"
                aria-label={common.named(t.remove, member.name)}
                onClick={() => setRemoving(member)}
              />
            </li>
          ))}
        </ul>
      </Card>
      {renewing && (
        <FormDialog
          title={t.renewFor(renewing.name)}
          action={t.renew}
          onSubmit={() => renew(renewing)}
          onClose={() => setRenewing(null)}
        >
          <p>{t.renewHint}</p>
        </FormDialog>
      )}
      {renewed && !renewing && (
        <Dialog title={t.renewFor(renewed.name)} onClose={() => setRenewed(null)}>
          <p class="big-code">{renewed.code}</p>
          <p class="muted">{t.giveHint}</p>
          <Button kind="primary" onClick={() => setRenewed(null)}>
            {t.done}
          </Button>
        </Dialog>
      )}
      {removing && (
        <FormDialog
          title={t.removeWho(removing.name)}
          action={t.remove}
          danger
          onSubmit={() => remove(removing)}
          onClose={() => setRemoving(null)}
        >
          <p>{t.removeHint}</p>
        </FormDialog>
      )}
    </div>
  );
}
