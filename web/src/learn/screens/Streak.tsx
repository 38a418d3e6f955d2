import { language } from "../../shell/preferences";
import { strings } from "../../shell/strings";
import { Icon } from "../../ui";
import type { Progress } from "../../wire";

const DAY_MS = 86_400_000;

const t = strings({
  en: { streak: (days: number) => (days === 0 ? "Start a streak today" : `${days}-day streak`) },
  ko: { streak: (days: number) => (days === 0 ? "오늘부터 시작해요" : `${days}일 연속`) },
});

export const streakText = (progress: Progress) => t.streak(progress.streak);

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
