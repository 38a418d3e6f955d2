import { t } from "@lingui/core/macro";
import type { ReadonlySignal } from "@preact/signals";
import { Icon, type IconName, singleClick } from "../ui";
import type { Answer } from "../wire";
import type { Content, Live } from "./link";
import { buttonBoxes, pointerPlace, wordsFrom } from "./menu";
import { type Box, boxBetween, type Face, figureBox, turnOf } from "./optics";
import { calibration, mounting } from "./settings";

const faceNames = () => ({
  front: t({ message: "Front", context: "side of the signer" }),
  left: t`Left side`,
  back: t({ message: "Back", context: "side of the signer" }),
  right: t`Right side`,
});

const VERDICT_ICONS: Record<Answer["verdict"], IconName> = {
  right: "check",
  almost: "almost",
  wrong: "close",
  unseen: "eye",
};

interface Props {
  face: Face;
  content: Content;
  live: ReadonlySignal<Live>;
  onPress: (id: string) => void;
}

const share = (length: number) => `${100 * length}%`;

function placed({ x, y, width, height }: Box) {
  return { left: share(0.5 + x), top: share(0.5 + y), width: share(width), height: share(height) };
}

/** The words and the menu of one face. Only the front one speaks to a screen reader or takes the keyboard. */
export function Pane({ face, content, live, onPress }: Props) {
  const { title, lines, verdict, countdown, step, actions } = content;
  const withFigure = Boolean(content.playing || content.liveHands);
  const inner = wordsFrom(actions.length, withFigure);
  const boxes = buttonBoxes(actions.length, withFigure, mounting.value);
  const heading = content.calibrating ? faceNames()[face] : title;
  return (
    <div
      class="hologram-pane"
      data-face={face}
      inert={face !== "front"}
      style={{ rotate: `${-turnOf(face, mounting.value)}rad` }}
    >
      {content.playing && (
        <div class="hologram-fade" style={placed(figureBox(mounting.value, calibration.value.gap))} />
      )}
      <div class="hologram-words" style={placed(boxBetween(inner, 0.495, -inner, 2 * inner, mounting.value))}>
        <div class="hologram-heading">
          <span>{step}</span>
          <h2 class={heading.length > 14 ? "long" : ""}>{heading}</h2>
          <span role="timer">{countdown}</span>
        </div>
        <div role="status">
          {verdict && (
            <p class={`hologram-verdict ${verdict.kind}`}>
              <Icon name={VERDICT_ICONS[verdict.kind]} />
              {verdict.text}
            </p>
          )}
          <p class="hologram-lines">{lines.filter(Boolean).join(inner < 0.3 ? "\n" : " · ")}</p>
        </div>
        <p class="hologram-caveat">{content.caveat}</p>
      </div>
      {actions.map(({ id, label, primary }, index) => (
        <button
          key={id}
          type="button"
          class={primary ? "primary" : ""}
          style={placed(boxes[index])}
          onClick={singleClick(() => onPress(id))}
        >
          {label}
        </button>
      ))}
      <Pointer live={live} boxOf={(id) => boxes[actions.findIndex((action) => action.id === id)]} />
    </div>
  );
}

function Pointer({ live, boxOf }: { live: ReadonlySignal<Live>; boxOf: (id: string | null) => Box | undefined }) {
  const { pointer, target, progress } = live.value;
  if (!pointer) return null;
  const { x, y } = pointerPlace(pointer, mounting.value);
  const box = boxOf(target);
  return (
    <>
      {box && <div class="hologram-held" style={{ ...placed(box), "--progress": share(progress) }} />}
      <div class="hologram-pointer" style={{ left: share(0.5 + x), top: share(0.5 + y) }} />
    </>
  );
}
