import { t } from "@lingui/core/macro";
import { chosenLanguage, LANGUAGES, language, languageName } from "./language";

export function LanguageSelect() {
  return (
    <select
      class="language-select"
      aria-label={t`Language`}
      value={language.value}
      onChange={(event) => {
        chosenLanguage.value = event.currentTarget.value;
      }}
    >
      {LANGUAGES.map((tag) => (
        <option key={tag} value={tag} lang={tag}>
          {languageName(tag)}
        </option>
      ))}
    </select>
  );
}
