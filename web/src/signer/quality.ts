export interface Quality {
  /** The most pixels drawn for each CSS pixel. */
  sharpness: number;
  /** For `Signer.setDetail`. */
  detail: number;
}

export const QUALITIES: Quality[] = [
  { sharpness: 2, detail: 0 },
  { sharpness: 1.5, detail: 0 },
  { sharpness: 1, detail: 1 },
  { sharpness: 1, detail: 2 },
  { sharpness: 0.75, detail: 2 },
];

const SLOW_MS = 1000 / 52;
const JUDGED_MS = 400;
const FIRST_RETRY_MS = 5000;

/** Lowers the quality while frames come slower than about 60 a second, and now and then tries to raise it again. */
export class Governor {
  level = 0;
  /** Whether even the lowest quality is too much. */
  struggling = false;
  private intervals: number[] = [];
  private slowMs = SLOW_MS;
  private bestLevelMs = 0;
  private smoothMs = 0;
  private retryMs = FIRST_RETRY_MS;

  get quality(): Quality {
    return QUALITIES[this.level];
  }

  /** Takes the time between two frames that were drawn one after the other. */
  note(interval: number): void {
    this.intervals.push(interval);
    const elapsed = this.intervals.reduce((sum, each) => sum + each);
    if (elapsed < JUDGED_MS || this.intervals.length < 3) return;
    // The median, so that one hiccup changes nothing.
    const usual = this.intervals.sort((a, b) => a - b)[this.intervals.length >> 1];
    this.intervals = [];
    if (this.level === 0) this.bestLevelMs = usual;
    this.struggling = false;
    if (usual > this.slowMs) this.lower(usual);
    else this.raiseInTime(elapsed);
  }

  private lower(usual: number): void {
    this.smoothMs = 0;
    if (this.level < QUALITIES.length - 1) {
      this.level++;
    } else if (usual < 35 && usual > 0.95 * this.bestLevelMs) {
      // Drawing less gained nothing: the screen or a battery saver sets this pace.
      this.slowMs = 1.15 * usual;
      this.level = 0;
    } else {
      this.struggling = true;
    }
  }

  private raiseInTime(elapsed: number): void {
    this.smoothMs += elapsed;
    if (this.level === 0 || this.smoothMs < this.retryMs) return;
    this.level--;
    this.smoothMs = 0;
    this.retryMs *= 2;
  }
}
