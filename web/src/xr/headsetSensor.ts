import { t } from "@lingui/core/macro";
import { signal } from "@preact/signals";
import type { Sensor, SensorFrame, SensorStatus } from "../sensors/sensor";
import { handsBeforeSigner, type Reading } from "./readings";

const OUTSIDE: SensorStatus = { state: "starting", message: () => t`Press “Enter the headset” to begin.` };
/** Headsets draw 72 to 120 frames a second. */
const SHORTEST_STEP_SECONDS = 0.015;

/** Passthrough where there is one, and null without a headset. */
export async function bestMode(): Promise<XRSessionMode | null> {
  for (const mode of ["immersive-ar", "immersive-vr"] as const) {
    if (await navigator.xr?.isSessionSupported(mode).catch(() => false)) return mode;
  }
  return null;
}

/** Gives frames while the learner is inside the headset's view, which only a press of theirs can open. */
export class HeadsetSensor implements Sensor {
  readonly feed = "headset";
  readonly ownPointer = true;
  readonly status = signal(OUTSIDE);
  readonly inside = signal(false);
  private onFrame: (frame: SensorFrame) => void = () => {};
  private xr: XRSession | undefined;
  private lastTime = -Infinity;

  start(onFrame: (frame: SensorFrame) => void): void {
    this.onFrame = onFrame;
  }

  stop(): void {
    this.onFrame = () => {};
    void this.xr?.end();
  }

  async enter(): Promise<void> {
    if (this.inside.peek()) return;
    this.inside.value = true;
    try {
      const features = { requiredFeatures: ["local-floor"], optionalFeatures: ["hand-tracking"] };
      const xr = await navigator.xr?.requestSession((await bestMode()) ?? "immersive-vr", features);
      if (!xr) throw new Error("this browser has no WebXR");
      this.xr = xr;
      xr.addEventListener("end", () => this.left());
      const { openRoom } = await import("./room");
      await openRoom(xr, (reading) => this.take(reading));
    } catch {
      await this.xr?.end();
      this.inside.value = false;
      this.status.value = {
        state: "failed",
        message: () => t`The headset did not start. Allow this page to use it and your hands, then try again.`,
      };
    }
  }

  private take(reading: Reading): void {
    if (Math.abs(reading.time - this.lastTime) < SHORTEST_STEP_SECONDS) return;
    this.lastTime = reading.time;
    if (this.status.peek().state !== "ready") this.status.value = { state: "ready" };
    // The room has its own pointer, so the page's is switched off.
    this.onFrame({ time: reading.time, raw: reading, hands: handsBeforeSigner(reading), pointer: null });
  }

  private left(): void {
    this.xr = undefined;
    this.inside.value = false;
    this.status.value = OUTSIDE;
  }
}
