import { language } from "./preferences";

/**
 * One feature's texts in both languages: `const t = strings({ en: { hi: "Hi" }, ko: { hi: "안녕" } })`.
 * A text may be a function of its arguments. Reading `t.hi` in a component follows the chosen language.
 */
export function strings<T extends object>(texts: { en: T; ko: NoInfer<T> }): T {
  return new Proxy(texts.en, { get: (_, key) => texts[language.value][key as keyof T] });
}

/** The chosen language's entry of a course's own texts, else the English one, else any. */
export function inLanguage(texts: Record<string, string>): string {
  return texts[language.value] ?? texts.en ?? Object.values(texts)[0] ?? "";
}
