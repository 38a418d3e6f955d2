import { t } from "@lingui/core/macro";
import { computed } from "@preact/signals";
import { type Aim, dwell } from "../live/pointing";
import { scene } from "../live/scene";
import { session } from "../live/session";
import { dominantHand } from "../shell/preferences";
import { signUrl } from "../signer/performance";
import { nowPlaying } from "../signer/playback";
import { attraction } from "./kiosk";
import { type Content, type Live, NOBODY } from "./link";
import { buttonAt, buttonBoxes, pointerPlace } from "./menu";
import { calibrating, mounting } from "./settings";

const RIGHT_HAND_UP = { cue: { source: signUrl("asl-digits", "5") }, clock: { at: 0.9, since: 0, rate: 0 } };

/** What the hologram shows now, in this window or in a second one. */
export const content = computed<Content>(() => {
  if (calibrating.value)
    return {
      title: "",
      lines: [t`In the pyramid, this reads normally and the signer holds up the right hand.`],
      actions: [],
      playing: RIGHT_HAND_UP,
      calibrating: true,
    };
  if (attraction.value) return attraction.value;
  if (!scene.value)
    return {
      title: "Holosign",
      lines: [t`Choose a course in the tutor's window`],
      actions: [],
      playing: nowPlaying.value ?? undefined,
    };

  const { sign, actions, ...words } = scene.value;
  const shown: Content = { ...words, actions: actions.map(({ id, label, primary }) => ({ id, label, primary })) };
  if (!sign) return shown;
  const urlOf = (id: string) => signUrl(sign.course, id, { leftHanded: dominantHand.value === "left" });
  const cue = {
    source: urlOf(sign.id),
    attempt: sign.attempt,
    hints: sign.hints,
    beside: sign.beside && urlOf(sign.beside),
  };
  return { ...shown, playing: nowPlaying.value ?? { cue, clock: { at: 0, since: 0, rate: 1 }, loops: true } };
});

export const live = computed<Live>(() => {
  const { liveHands, actions } = content.value;
  const hands = (liveHands && session.frame.value?.hands) || NOBODY.hands;
  const pointer = actions.length ? dwell.pointer.value : null;
  if (!pointer && !hands.some(Boolean)) return NOBODY;
  const target = dwell.target.value;
  return { hands, pointer, target: typeof target === "string" ? target : null, progress: dwell.progress.value };
});

export function press(id: string): void {
  scene
    .peek()
    ?.actions.find((action) => action.id === id)
    ?.run();
}

export const aimAtMenu: Aim = (point) => {
  const { actions, playing, liveHands } = content.peek();
  const boxes = buttonBoxes(actions.length, Boolean(playing || liveHands), mounting.peek());
  const id = actions[buttonAt(pointerPlace(point, mounting.peek()), boxes)]?.id;
  return id === undefined ? null : { id, run: () => press(id) };
};
