import { afterEach, describe, expect, test, vi } from "vitest";
import type { HintView, Performance } from "../wire";
import { Playback } from "./playback";
import { Governor, QUALITIES } from "./quality";
import { HINT_SECONDS, Script } from "./script";

describe("the governor", () => {
  /** The level after some seconds on a computer that takes this long for a frame at each level. */
  function settled(milliseconds: number[], seconds = 4, governor = new Governor()) {
    for (let time = 0; time < 1000 * seconds; time += milliseconds[governor.level]) {
      governor.note(milliseconds[governor.level]);
    }
    return governor;
  }

  test.each([
    ["keeps the best quality at 60 frames a second", [16.7, 16.7, 16.7, 16.7, 16.7], 0],
    ["goes only as low as it must", [40, 25, 16.7, 16.7, 16.7], 2],
    ["goes to the lowest without a GPU", [200, 200, 120, 80, 60], QUALITIES.length - 1],
    ["gives up no quality to a screen of 30 frames a second", [33.3, 33.3, 33.3, 33.3, 33.3], 0],
  ])("%s", (_, milliseconds, level) => expect(settled(milliseconds).level).toBe(level));

  test("comes back up once the computer is free again", () => {
    const governor = settled([40, 25, 16.7, 16.7, 16.7]);
    expect(settled(Array(5).fill(16.7), 20, governor).level).toBe(0);
  });
});

describe("a script with a ghost", () => {
  const performance = (start: number, end: number) =>
    ({ fps: 30, frames: 30 * (end + 1) + 1, start, end, clip_start: start - 0.5 }) as Performance;
  const hint = { time: 2.5, hand: "right", joints: [8] } as HintView;
  const script = new Script(performance(1, 2), performance(1, 5), [hint]);

  test("brings both to the start and the end of the sign together", () => {
    expect(script.at(1)).toEqual({ model: 1, ghost: 1, hints: [] });
    expect(script.at(2 + HINT_SECONDS).ghost).toBeCloseTo(5);
    expect(script.at(script.duration).model).toBeCloseTo(3);
  });

  test("passes slowly through a hint's moment, with its joints marked", () => {
    const [before, at] = [-0.5, 0].map((offset) => script.at(1.5 + HINT_SECONDS / 2 + offset));
    expect([at.model, at.ghost]).toEqual([expect.closeTo(1.5), expect.closeTo(3)]);
    expect(at.model - before.model).toBeCloseTo(0.5 / 6);
    expect([before.hints, at.hints]).toEqual([[hint], [hint]]);
  });
});

describe("playback", () => {
  afterEach(() => vi.useRealTimers());

  test("counts rounds in slow motion, and stops when told to", () => {
    vi.useFakeTimers();
    const onRound = vi.fn((rounds: number) => rounds < 3);
    const playback = new Playback(2, 1, onRound);
    playback.play();
    vi.advanceTimersByTime(1000);
    playback.setSpeed(0.25);
    vi.advanceTimersByTime(2000);
    expect(playback.time).toBe(1.5);
    vi.advanceTimersByTime(60_000);
    expect(onRound.mock.calls).toEqual([[1], [2], [3]]);
    expect([playback.playing, playback.time]).toEqual([false, 2]);
  });
});
