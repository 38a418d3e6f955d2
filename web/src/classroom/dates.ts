import { t } from "@lingui/core/macro";
import { language } from "../shell/language";

/** A time, or a day such as "2027-03-01" on the reader's own calendar. */
export function shortDate(iso: string): string {
  const date = new Date(iso.includes("T") ? iso : `${iso}T12:00`);
  return date.toLocaleDateString(language.value, { month: "short", day: "numeric" });
}

export const dueText = (day: string) => t`Due ${{ day: shortDate(day) }}`;
