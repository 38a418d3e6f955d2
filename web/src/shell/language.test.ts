import { plural, t } from "@lingui/core/macro";
import { beforeAll, expect, test, vi } from "vitest";
import { hintText } from "../learn/hints";
import { errorText } from "./errors";
import { bestLanguage, chosenLanguage, followLanguage, language, serverLanguage } from "./language";

beforeAll(followLanguage, 60_000);

async function choose(tag: string, shown = tag) {
  chosenLanguage.value = tag;
  await vi.waitFor(() => expect(language.value).toBe(shown), 60_000);
}

test.each([
  [["es-MX", "en"], "es"],
  [["fi", "ko-KR"], "ko"],
  [["en-GB", "ko"], "en"],
  [["fi"], "en"],
])("a browser that asks for %s gets %s", (wanted, tag) => {
  expect(bestLanguage(wanted)).toBe(tag);
});

test("a text that no catalogue has shows in English, with its values", async () => {
  await choose("ko");
  const count = 2;
  expect(t`Next`).toBe("다음");
  expect(t`Only here: ${plural(count, { one: "# egg", other: "# eggs" })}`).toBe("Only here: 2 eggs");
  await choose("a language that was removed", "en");
  expect(t`Next`).toBe("Next");
});

test("the server is sent only a language that it accepts", async () => {
  await choose("es");
  expect(serverLanguage.value).toBe("en");
  await choose("ko");
  expect(serverLanguage.value).toBe("ko");
});

test("a hint is worded from its code and hand, or else by the server", async () => {
  await choose("ko");
  expect(hintText({ code: "index-straighten", hand: "left", text: "server's" })).toBe("왼손 검지를 펴세요.");
  expect(hintText({ code: "constructor", hand: "left", text: "server's" })).toBe("server's");
  await choose("en");
  expect(hintText({ code: "palm-up", hand: "right", text: "server's" })).toBe("Turn your right palm to face up.");
});

test("an error is worded from its code, or else in general words with its English cause", async () => {
  await choose("ko");
  expect(errorText({ code: "file-empty", text: "reworded" })).toBe("빈 파일이에요.");
  expect(errorText({ code: "sign-name-taken", values: { name: "책" }, text: "reworded" })).toContain("“책”");
  for (const code of [null, "new", "constructor"]) {
    expect(errorText({ code, text: "it is empty" })).toMatch(/^[가-힣].*It is empty\.$/);
  }
  await choose("en");
  expect(errorText({ code: "file-too-large", text: "it is over 8 GB" })).toBe("It is over 8 GB.");
});
