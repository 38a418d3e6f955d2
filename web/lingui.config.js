import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { defineConfig } from "@lingui/cli";
import { formatter } from "@lingui/format-po";

const catalogues = readdirSync(new URL("src/locales", import.meta.url)).filter((file) => file.endsWith(".po"));

export default defineConfig({
  // English has no catalogue: it is written in the source.
  sourceLocale: "en",
  locales: catalogues.map((file) => basename(file, ".po")),
  catalogs: [
    { path: "<rootDir>/src/locales/{locale}", include: ["<rootDir>/src"], exclude: ["**/*.test.ts", "**/*.d.ts"] },
  ],
  format: formatter({ lineNumbers: false }),
  runtimeConfigModule: { i18n: ["/src/shell/language", "i18n"] },
});
