import { expect, test, vi } from "vitest";
import type { Point } from "../sensors/sensor";
import { Dwell, HOLD_SECONDS } from "./pointing";

function pointing() {
  const dwell = new Dwell();
  const pressed = vi.fn();
  let time = 0;
  const hold = (point: Point | null, seconds: number) => {
    for (const end = time + seconds; time < end; time += 1 / 30) {
      dwell.update(time, point, ({ x }) => ({ id: x < 0.5, run: () => pressed(x < 0.5 ? "left" : "right") }));
    }
  };
  return { dwell, pressed, hold };
}

const [LEFT, RIGHT] = [0.2, 0.8].map((x) => ({ x, y: 0.5 }));

test("holding presses once, however long it goes on", () => {
  const { pressed, hold } = pointing();
  hold(LEFT, 10 * HOLD_SECONDS);
  expect(pressed.mock.calls).toEqual([["left"]]);
});

test("passing over things presses none of them", () => {
  const { pressed, hold } = pointing();
  for (const point of [LEFT, RIGHT, LEFT, null, LEFT]) hold(point, 0.7 * HOLD_SECONDS);
  expect(pressed).not.toHaveBeenCalled();
});

test("a hand that still holds its sign presses nothing until it moves", () => {
  const { dwell, pressed, hold } = pointing();
  dwell.rest(LEFT);
  hold(LEFT, 3 * HOLD_SECONDS);
  hold(RIGHT, 2 * HOLD_SECONDS);
  expect(pressed.mock.calls).toEqual([["right"]]);
});
