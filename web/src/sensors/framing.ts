import { computed, signal } from "@preact/signals";
import { session } from "../live/session";
import type { Framing } from "./sensor";
import { t } from "./strings";

/** Advice must hold this long before it is given, so that it can be read and does not flicker. */
const SETTLE_SECONDS = 0.6;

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
  if (!status) return t.off;
  if (status.state !== "ready") return status.message?.() ?? t.starting;
  if (session.offline.value) return t.offline;
  return session.signing.value ? t.signing : t[framing.value];
});
