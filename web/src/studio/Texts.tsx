import { t } from "@lingui/core/macro";
import { useRef, useState } from "preact/hooks";
import { language } from "../shell/language";
import { Field } from "../ui";
import type { SignChange, StudioSign } from "../wire";
import { SavedText } from "./parts";

const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];

/** `texts` with one language's text set, or taken out if it is blank. */
export function withText(texts: Record<string, string>, code: string, text: string): Record<string, string> {
  return Object.fromEntries(Object.entries({ ...texts, [code]: text.trim() }).filter(([, each]) => each));
}

/** Every language with a two-letter code that this browser can name, by name. */
function knownLanguages(names: Intl.DisplayNames): [code: string, name: string][] {
  return LETTERS.flatMap((first) => LETTERS.map((second) => first + second))
    .filter((code) => Intl.getCanonicalLocales(code)[0] === code && names.of(code) !== code)
    .map((code): [string, string] => [code, names.of(code) ?? code])
    .sort((a, b) => a[1].localeCompare(b[1]));
}

/** A sign's translations and descriptions, a pair of fields for each language. */
export function Texts({ sign, save }: { sign: StudioSign; save: (change: SignChange) => Promise<boolean> }) {
  // Two fields may be left before the first one's answer is back.
  const texts = useRef({ translations: sign.translations, descriptions: sign.descriptions }).current;
  const [added, setAdded] = useState(Object.keys({ ...sign.translations, ...sign.descriptions }));
  const codes = [...new Set([language.value, ...added])];
  const names = new Intl.DisplayNames(language.value, { type: "language" });
  const nameOf = (code: string) => (/^[a-z]{2,3}$/.test(code) && names.of(code)) || code;
  const field = (kind: keyof typeof texts, code: string) => ({
    lang: code,
    value: texts[kind][code] ?? "",
    onSave: (text: string) => {
      texts[kind] = withText(texts[kind], code, text);
      return save({ [kind]: texts[kind] });
    },
  });
  return (
    <>
      {codes.map((code) => (
        <div key={code} class="stack">
          <Field label={t`Translation (${{ name: nameOf(code) }})`}>
            <SavedText maxLength={300} {...field("translations", code)} />
          </Field>
          <Field label={t`How it is made (${{ name: nameOf(code) }})`}>
            <SavedText rows={2} {...field("descriptions", code)} />
          </Field>
        </div>
      ))}
      <select
        aria-label={t`Add a language`}
        value=""
        onChange={(event) => setAdded([...added, event.currentTarget.value])}
      >
        <option value="">{t`Add a language`}</option>
        {knownLanguages(names)
          .filter(([code]) => !codes.includes(code))
          .map(([code, name]) => (
            <option key={code} value={code}>
              {name}
            </option>
          ))}
      </select>
    </>
  );
}
