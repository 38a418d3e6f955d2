import type { ComponentChildren } from "preact";
import { session } from "../../live/session";
import { Icon, Title } from "../../ui";
import type { View } from "../flow";
import { pausedAdvice } from "../wording";
import { Confetti, LOOKS, Ring } from "./Results";

const LONG_TITLE = 14;

/** A step's words. A screen reader hears them again whenever they change. */
export function Prompt({ view, children }: { view: View; children: ComponentChildren }) {
  const { title, gloss, verdict, spelled, rows } = view;
  const lines = view.lines?.map((line) => <p key={line}>{line}</p>);
  const status = session.paused.value ? pausedAdvice() : view.status;
  return (
    <div class="prompt">
      {view.celebrate && <Confetti />}
      {rows?.some(({ outcome }) => outcome) && <Ring rows={rows} />}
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
      {children}
    </div>
  );
}
