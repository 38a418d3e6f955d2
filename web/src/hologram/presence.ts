import type { SensorFrame } from "../sensors/sensor";

/** Someone who only walks past is seen for less long than this. */
const ARRIVING_SECONDS = 1.2;
const FLICKER_SECONDS = 1;
export const LEAVING_SECONDS = 10;
/** A sensor that sees only hands cannot tell someone who has left from someone who is watching. */
export const HANDS_DOWN_SECONDS = 30;

/** Whether someone stands at the kiosk. */
export class Presence {
  private present = false;
  private firstSeen: number | null = null;
  private lastSeen = -Infinity;
  private patience = LEAVING_SECONDS;

  note({ hands, framing }: Pick<SensorFrame, "hands" | "framing">, seconds: number): void {
    if (!hands.some(Boolean) && (framing === undefined || framing === "nobody")) {
      // Only empty frames count against an arrival: a slow computer may give none for a while.
      if (seconds - this.lastSeen > FLICKER_SECONDS) this.firstSeen = null;
      return;
    }
    this.firstSeen ??= seconds;
    this.present = this.at(seconds) || seconds - this.firstSeen >= ARRIVING_SECONDS;
    this.lastSeen = seconds;
    this.patience = framing === undefined ? HANDS_DOWN_SECONDS : LEAVING_SECONDS;
  }

  at(seconds: number): boolean {
    return this.present && seconds - this.lastSeen < this.patience;
  }
}
