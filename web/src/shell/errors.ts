import { t } from "@lingui/core/macro";
import { language } from "./language";

/** An error as the server gives it. `text` is English. */
export interface ServerError {
  text: string;
  code?: string | null;
  values?: Values | null;
}

type Values = Record<string, string | number>;

const WORDINGS: Record<string, (values: Values) => string> = {
  "no-hands": () => t`No hands can be seen.`,
  "file-cut-off": () => t`The file is cut off or damaged. Copy or record it again.`,
  "file-type": () => t`This type of file cannot be read. Save it as MP4, MOV, WebM, JPG or PNG.`,
  "file-empty": () => t`The file is empty.`,
  "file-no-picture": () => t`The file has no picture.`,
  "file-too-large": () => t`The file is too large or too long. Split it, and upload it again.`,
  "not-an-archive": () => t`This is not a course archive, or it is damaged.`,
  "sign-name-taken": () => t`There is already a sign of that name.`,
  "lesson-title-taken": () => t`There is already a lesson of that title.`,
  "course-name-taken": () => t`There is already a course of that name.`,
  "name-empty": () => t`Give a name.`,
  "trim-without-hands": () => t`Trim it so that a part with hands in view remains.`,
  "sign-too-long": () => t`This is too long for one sign. Split it.`,
  "disk-full": () => t`The server has run out of storage.`,
};

/** For errors that come without a code. */
const CODES_BY_TEXT: [RegExp, string][] = [
  [/^no hands/, "no-hands"],
  [/^it is cut off/, "file-cut-off"],
  [/^files of this type/, "file-type"],
  [/^it is empty/, "file-empty"],
  [/^it has no picture/, "file-no-picture"],
  [/^it is (larger|longer)|^it lasts more/, "file-too-large"],
  [/^it is no course archive/, "not-an-archive"],
  [/^two signs are called/, "sign-name-taken"],
  [/^there is already a lesson/, "lesson-title-taken"],
  [/^there is already a course/, "course-name-taken"],
  [/a name must have/, "name-empty"],
  [/^only a recording can be trimmed/, "trim-without-hands"],
  [/too long for one sign/, "sign-too-long"],
  [/no room for|No space left/, "disk-full"],
];

/** A reader of English is better served by the server's own text, which has the names and figures. */
function guessedCode(text: string): string | undefined {
  return language.value === "en" ? undefined : CODES_BY_TEXT.find(([pattern]) => pattern.test(text))?.[1];
}

/** A sentence in the reader's language if the error's code is known here, and else the server's text. */
export function errorText({ text, code, values }: ServerError): string {
  const known = code ?? guessedCode(text);
  if (known && Object.hasOwn(WORDINGS, known)) return WORDINGS[known](values ?? {});
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");
}
