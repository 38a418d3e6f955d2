import { t } from "@lingui/core/macro";
import { computed, signal } from "@preact/signals";
import { session } from "../live/session";
import type { Framing, SensorFrame } from "./sensor";

const framingAdvice = () => ({
  good: t`I can see you`,
  nobody: t`Sit where the camera sees you`,
  "move-back": t`Move back a little`,
  "move-closer": t`Come a little closer`,
  "move-to-centre": t`Move to the middle`,
  "raise-hands": t`Ready when you are`,
});

/** Advice must hold this long before it is given, so that it can be read and does not flicker. */
const SETTLE_SECONDS = 0.6;

/** Whether a camera sees the learner well enough that it would see a sign. */
export const inFullView = (frame: SensorFrame | null) => frame?.framing === "good" || frame?.framing === "raise-hands";

export const framing = signal<Framing>("raise-hands");

let latest = { framing: framing.peek(), since: 0 };
session.frame.subscribe((frame) => {
  if (!frame) {
    framing.value = "raise-hands";
    return;
  }
  const now = frame.framing ?? (frame.hands.some(Boolean) ? "good" : "raise-hands");
  if (now !== latest.framing) latest = { framing: now, since: frame.time };
  if (frame.time - latest.since >= SETTLE_SECONDS) framing.value = now;
});

/** One line on how the sensor sees the learner, or on what keeps it from doing so. */
export const sensorAdvice = computed(() => {
  const status = session.sensor.value?.status.value;
  if (!status) return t`This needs a camera or a hand sensor.`;
  if (status.state !== "ready") return status.message?.() ?? t`Starting…`;
  if (session.offline.value) return t`Reconnecting. Keep signing: nothing is lost.`;
  return session.signing.value ? t`Watching your sign…` : framingAdvice()[framing.value];
});
