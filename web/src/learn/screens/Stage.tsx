import type { ComponentChildren } from "preact";
import { dominantHand } from "../../shell/preferences";
import { strings } from "../../shell/strings";
import { LiveHands } from "../../signer/LiveHands";
import { SignViewer } from "../../signer/SignViewer";
import type { View } from "../flow";

const t = strings({
  en: { riddle: "The sign to read", captions: "Captions" },
  ko: { riddle: "읽을 수어", captions: "자막" },
});

/** The 3D signer, or the learner's own hands. */
export function Stage({ view, children }: { view: View; children: ComponentChildren }) {
  const { sign, captions } = view;
  return (
    <div class="flow-stage">
      {sign ? (
        <SignViewer
          course={sign.course}
          sign={sign.id}
          attempt={sign.attempt}
          hints={sign.hints}
          leftHanded={dominantHand.value === "left"}
          label={view.answers ? t.riddle : view.title}
          compact={view.answers}
          onLoop={view.onRound}
        />
      ) : (
        <LiveHands />
      )}
      {captions && (
        <div class="captions" role="log" aria-label={t.captions}>
          {captions.map((caption, index) => (
            <span key={index}>{caption}</span>
          ))}
        </div>
      )}
      {children}
    </div>
  );
}
