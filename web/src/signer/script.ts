import { api } from "../shell/api";
import type { HintView, Performance } from "../wire";
import { durationOf, loadPerformance } from "./performance";

/** How much longer the sign takes for each fault, at which it is slowed. */
export const HINT_SECONDS = 2;
/** How long before and after a hint's moment the sign is slowed, and the hint's joints are marked. */
const MARKED_SECONDS = 0.2;
const SLOWED_SECONDS = 2 * MARKED_SECONDS + HINT_SECONDS;

/** What to show, as plain data that another window can be given. */
export interface Cue {
  /** The address of a performance. */
  source: string;
  /** The id of an attempt, to compare with it. */
  attempt?: string;
  hints?: HintView[];
  /** Or the address of another performance to compare with it. */
  beside?: string;
}

export interface Moment {
  model: number;
  ghost: number;
  hints: HintView[];
}

/** A model, perhaps with a ghost that keeps in step with it, both slowed at each hint. */
export class Script {
  readonly duration: number;
  /** When each hint comes on the model's clock, earliest first. */
  private readonly stops: { at: number; hints: HintView[] }[] = [];

  static async load({ source, attempt, hints, beside }: Cue): Promise<Script> {
    if (beside) return new Script(...(await Promise.all([loadPerformance(source), loadPerformance(beside)])));
    if (!attempt) return new Script(await loadPerformance(source));
    const replay = await api("GET /api/replays/{attempt}/performances", { path: { attempt } });
    return new Script(replay.model ?? (await loadPerformance(source)), replay.attempt, hints);
  }

  constructor(
    readonly model: Performance,
    readonly ghost?: Performance,
    hints: HintView[] = [],
  ) {
    if (ghost) {
      for (const hint of hints.toSorted((a, b) => a.time - b.time)) {
        const onGhost = Math.min(Math.max(ghost.clip_start + hint.time, ghost.start), ghost.end);
        const at = sameMoment(onGhost, ghost, model);
        const last = this.stops.at(-1);
        if (last && at - last.at < 2 * MARKED_SECONDS) last.hints.push(hint);
        else this.stops.push({ at, hints: [hint] });
      }
    }
    this.duration = durationOf(model) + HINT_SECONDS * this.stops.length;
  }

  /** The times at which the sign is best seen in a still picture. */
  get stills(): number[] {
    return this.stops.length ? this.stops.map(({ at }, index) => at + HINT_SECONDS * (index + 0.5)) : this.model.stills;
  }

  at(seconds: number): Moment {
    let model = seconds;
    for (const { at } of this.stops) {
      const slowed = Math.min(Math.max(model - (at - MARKED_SECONDS), 0), SLOWED_SECONDS);
      model -= (slowed / SLOWED_SECONDS) * HINT_SECONDS;
    }
    const hints = this.stops.flatMap((stop) => (Math.abs(stop.at - model) < MARKED_SECONDS ? stop.hints : []));
    return { model, ghost: this.ghost ? sameMoment(model, this.model, this.ghost) : 0, hints };
  }
}

/** Two performances of a sign begin together and end together, however fast each was made. */
function sameMoment(time: number, from: Performance, to: Performance): number {
  const within = Math.min(Math.max(time, from.start), from.end);
  return to.start + ((within - from.start) / (from.end - from.start)) * (to.end - to.start) + (time - within);
}
