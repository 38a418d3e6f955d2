import { strings } from "../shell/strings";

/** Words that several of the studio's screens use. */
export const common = strings({
  en: {
    signs: (count: number) => (count === 1 ? "1 sign" : `${count} signs`),
    saved: "Saved",
    title: "Title",
    addSigns: "Add signs",
    restore: "Restore",
    named: (action: string, name: string) => `${action}: ${name}`,
    delete: "Delete",
    deleted: (name: string) => `Deleted “${name}”.`,
    lostHands: "Hands lost",
    modelWritten: "Model-written",
    take: (number: number) => `Take ${number}`,
  },
  ko: {
    signs: (count: number) => `수어 ${count}개`,
    saved: "저장했어요",
    title: "제목",
    addSigns: "수어 추가",
    restore: "되살리기",
    named: (action: string, name: string) => `${action}: ${name}`,
    delete: "삭제",
    deleted: (name: string) => `삭제했어요: ${name}`,
    lostHands: "손을 놓침",
    modelWritten: "AI 작성",
    take: (number: number) => `촬영본 ${number}`,
  },
});
