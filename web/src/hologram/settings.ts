import { signal } from "@preact/signals";
import { remembered } from "../shell/preferences";
import { address, navigate } from "../shell/router";
import type { Mounting } from "./optics";

/** Once a hologram has been shown, the header has a button for it. */
export const known = remembered("hologram.known", false);
export const mounting = remembered<Mounting>("hologram.mounting", "on");

/** Each thing that calibration sets: its least, usual and greatest value. Lengths are shares of the screen's height. */
export const RANGES = {
  size: [0.4, 1, 1.4],
  gap: [0, 0.1, 0.3],
  across: [-0.4, 0, 0.4],
  down: [-0.4, 0, 0.4],
  brightness: [0.7, 1.35, 2.2],
};
export type Calibration = Record<keyof typeof RANGES, number>;
export const UNCALIBRATED = Object.fromEntries(
  Object.entries(RANGES).map(([name, [, usual]]) => [name, usual]),
) as Calibration;
export const calibration = remembered("hologram.calibration", UNCALIBRATED);

/** The course that a kiosk offers, or null where this is no kiosk. */
export const kioskCourse = remembered<string | null>("hologram.kiosk", null);

/** Whether the hologram fills this window. */
export const shownHere = signal(false);
export const calibrating = signal(false);
export const kioskRunning = signal(false);

export function showHere(): void {
  shownHere.value = true;
  enterFullScreen();
}

/** Starts the kiosk, if that is set, and else goes to where a learner starts. */
export function begin(): void {
  kioskRunning.value = kioskCourse.peek() !== null;
  // A kiosk opens its own course.
  if (!kioskRunning.peek() && address.peek().pathname.startsWith("/hologram")) navigate("/");
}

export function enterFullScreen(): void {
  // Where it is refused, or missing as on an iPhone, the hologram still fills the window.
  document.documentElement.requestFullscreen?.().catch(() => {});
}
