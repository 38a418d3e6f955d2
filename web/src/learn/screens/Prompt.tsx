import { session } from "../../live/session";
import { Badge, Icon, type IconName, Title, type Tone } from "../../ui";
import type { ResultRow, View } from "../flow";
import { passes } from "../modes/views";
import { outcomeNames, pausedAdvice } from "../wording";

const LONG_TITLE = 18;

const LOOKS: Record<ResultRow["outcome"], { tone: Tone; icon: IconName }> = {
  right: { tone: "good", icon: "check" },
  almost: { tone: "warn", icon: "almost" },
  wrong: { tone: "bad", icon: "close" },
  unseen: { tone: "plain", icon: "eye" },
  skipped: { tone: "plain", icon: "next" },
};

function Results({ rows }: { rows: ResultRow[] }) {
  return (
    <ul class="plain card results">
      {rows.map(({ label, gloss, outcome }, index) => (
        <li key={index}>
          <span>
            <strong>{label}</strong> <span class="muted">{gloss}</span>
          </span>
          <Badge tone={LOOKS[outcome].tone}>{outcomeNames()[outcome]}</Badge>
        </li>
      ))}
    </ul>
  );
}

/** The same tally as the summary's first line, at a glance. */
function Ring({ rows }: { rows: ResultRow[] }) {
  const counted = rows.filter(({ outcome }) => outcome !== "unseen").length;
  const passed = rows.filter(({ outcome }) => passes(outcome)).length;
  if (counted === 0) return null;
  return (
    <div class="ring" aria-hidden="true" style={{ "--share": passed / counted }}>
      {passed}/{counted}
    </div>
  );
}

/** A step's words. A screen reader hears them again whenever they change. */
export function Prompt({ view }: { view: View }) {
  const { title, gloss, verdict, spelled, rows } = view;
  const lines = view.lines?.map((line) => <p key={line}>{line}</p>);
  const status = session.paused.value ? pausedAdvice() : view.status;
  return (
    <div class="prompt">
      {rows && <Ring rows={rows} />}
      <div class="stack" aria-live="polite" data-long={title.length > LONG_TITLE}>
        <div>
          <div class={spelled && "visually-hidden"}>
            <Title>{title}</Title>
          </div>
          {spelled && (
            <p class="letters" aria-hidden="true">
              {spelled.letters.map((letter, index) => (
                <span key={index} data-place={Math.sign(index - spelled.done)}>
                  {letter}
                </span>
              ))}
            </p>
          )}
          {gloss && <p class="gloss">{gloss}</p>}
        </div>
        {verdict ? (
          <div key={view.sign?.attempt} class={`verdict tone-${LOOKS[verdict.kind].tone}`} data-verdict={verdict.kind}>
            <strong>
              <Icon name={LOOKS[verdict.kind].icon} />
              {verdict.text}
            </strong>
            {lines}
          </div>
        ) : (
          lines
        )}
        {status && <p class="status">{status}</p>}
      </div>
      {rows && rows.length > 0 && <Results rows={rows} />}
    </div>
  );
}
