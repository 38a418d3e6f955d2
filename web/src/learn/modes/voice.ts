import { signal } from "@preact/signals";
import { language } from "../../shell/language";

const synthesis = globalThis.speechSynthesis as SpeechSynthesis | undefined;

// Browsers also list voices that send the text to a server. Those are never used, not even as a default.
const onDevice = () => synthesis?.getVoices().filter((voice) => voice.localService) ?? [];

export const voices = signal(onDevice());
synthesis?.addEventListener("voiceschanged", () => {
  voices.value = onDevice();
});

export function speak(text: string): void {
  const wanted = /\p{sc=Hangul}/u.test(text) ? "ko" : /\p{sc=Latin}/u.test(text) ? "en" : language.peek();
  const voice = voices.peek().find((each) => each.lang.startsWith(wanted)) ?? voices.peek()[0];
  if (voice) synthesis?.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }));
}
