import { describe, expect, test } from "vitest";
import { endsFor, PRESETS, SHEET, sheetsFor, slantOf } from "./cutting";
import { buttonAt, buttonBoxes, pointerPlace } from "./menu";
import { HANDS_DOWN_SECONDS, LEAVING_SECONDS, Presence } from "./presence";

describe.each([
  ["on", true],
  ["on", false],
  ["under", true],
  ["under", false],
] as const)("a menu with the pyramid %s the screen, beside a figure: %s", (mounting, withFigure) => {
  test.each([1, 2, 3, 4, 5, 6, 7, 8])("of %i buttons stays on its face, and each can be pointed at", (count) => {
    const boxes = buttonBoxes(count, withFigure, mounting);
    for (const { x, y, width, height } of boxes) {
      expect(Math.max(-x, x + width)).toBeLessThanOrEqual(Math.min(Math.abs(y), Math.abs(y + height)) + 1e-9);
    }
    const steps = Array.from({ length: 21 }, (_, step) => step / 20);
    const reached = steps.flatMap((y) => steps.map((x) => buttonAt(pointerPlace({ x, y }, mounting), boxes)));
    expect(new Set(reached).size).toBe(count + 1);
  });
});

describe("the template", () => {
  test("leans at 45 degrees: the pyramid is as high as a face reaches out", () => {
    const { wide, narrow } = PRESETS.tablet;
    const reach = (wide - narrow) / 2;
    expect(Math.sqrt(slantOf(PRESETS.tablet) ** 2 - reach ** 2)).toBeCloseTo(reach);
  });

  test("is the same for a screen held upright, and its sheets cover it", () => {
    const ends = endsFor(55, 16 / 9);
    expect(endsFor(55, 9 / 16)).toEqual(ends);
    const last = sheetsFor(ends).at(-1);
    expect((last?.x ?? 0) + SHEET.width).toBeGreaterThan(ends.wide);
    expect((last?.y ?? 0) + SHEET.height).toBeGreaterThan(slantOf(ends));
  });
});

describe("a kiosk", () => {
  function seeing(frame: Parameters<Presence["note"]>[0], seconds: number) {
    const presence = new Presence();
    for (let time = 0; time <= seconds; time += 0.1) presence.note(frame, time);
    return presence;
  }

  test("ignores an empty room and someone who walks past", () => {
    expect(seeing({ hands: [null, null], framing: "nobody" }, 5).at(5)).toBe(false);
    expect(seeing({ hands: [null, null], framing: "move-closer" }, 0.4).at(0.5)).toBe(false);
  });

  test("waits longer for lowered hands than for a person who is gone", () => {
    const later = 3 + LEAVING_SECONDS;
    const [camera, leap] = [
      seeing({ hands: [null, null], framing: "raise-hands" }, 2),
      seeing({ hands: [null, new Float32Array(63)] }, 2),
    ];
    expect([camera.at(3), camera.at(later)]).toEqual([true, false]);
    expect([leap.at(later), leap.at(3 + HANDS_DOWN_SECONDS)]).toEqual([true, false]);
  });
});
