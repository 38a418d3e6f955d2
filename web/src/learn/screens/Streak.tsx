import { plural } from "@lingui/core/macro";
import { language } from "../../shell/language";
import { Icon } from "../../ui";
import type { Progress } from "../../wire";

const DAY_MS = 86_400_000;

export const streakText = (progress: Progress) =>
  plural({ days: progress.streak }, { 0: "Start a streak today", other: "#-day streak" });

export function Streak({ progress }: { progress: Progress }) {
  const weekday = new Intl.DateTimeFormat(language.value, { weekday: "narrow" });
  const days = progress.week.map((active, index) => ({ active, ago: progress.week.length - 1 - index }));
  return (
    <div class="streak">
      <strong>
        <Icon name="flame" />
        {streakText(progress)}
      </strong>
      <div aria-hidden="true">
        {days.map(({ active, ago }) => (
          <span key={ago} data-active={active}>
            {weekday.format(Date.now() - ago * DAY_MS)}
          </span>
        ))}
      </div>
    </div>
  );
}
