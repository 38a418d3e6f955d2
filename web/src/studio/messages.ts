import { language } from "../shell/preferences";

/** The server's usual refusals, which it gives in English. */
const IN_KOREAN: [RegExp, string][] = [
  [/^no hands/, "손이 보이지 않아요."],
  [/^it is cut off/, "파일이 잘렸거나 손상되었어요. 다시 복사하거나 녹화해 주세요."],
  [/^files of this type/, "읽을 수 없는 형식이에요. MP4, MOV, WebM, JPG, PNG 등으로 저장해 주세요."],
  [/^it is empty/, "빈 파일이에요."],
  [/^it has no picture/, "화면이 없는 파일이에요."],
  [/^it is (larger|longer)|^it lasts more/, "파일이 너무 크거나 길어요. 나눠서 다시 올려 주세요."],
  [/^it is no course archive/, "과정 파일이 아니거나 손상되었어요."],
  [/^two signs are called/, "같은 이름의 수어가 이미 있어요."],
  [/^there is already a lesson/, "같은 제목의 단원이 이미 있어요."],
  [/^there is already a course/, "같은 이름의 과정이 이미 있어요."],
  [/a name must have/, "이름을 입력해 주세요."],
  [/^only a recording can be trimmed/, "손이 보이는 부분이 남도록 잘라 주세요."],
  [/too long for one sign/, "수어 하나로 보기에는 너무 길어요. 나눠 주세요."],
  [/no room for|No space left/, "서버의 저장 공간이 부족해요."],
];

/** A message of the server's as a sentence, in the reader's language where it is a usual one. */
export function worded(text: string): string {
  const korean = language.value === "ko" && IN_KOREAN.find(([pattern]) => pattern.test(text))?.[1];
  return korean || text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");
}
