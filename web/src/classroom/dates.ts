import { language } from "../shell/preferences";
import { strings } from "../shell/strings";

const t = strings({
  en: { due: (day: string) => `Due ${day}` },
  ko: { due: (day: string) => `${day}까지` },
});

/** A time, or a day such as "2027-03-01" on the reader's own calendar. */
export function shortDate(iso: string): string {
  const date = new Date(iso.includes("T") ? iso : `${iso}T12:00`);
  return date.toLocaleDateString(language.value, { month: "short", day: "numeric" });
}

export const dueText = (day: string) => t.due(shortDate(day));
