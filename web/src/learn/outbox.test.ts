import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { ApiError } from "../shell/api";
import { deliver, delivered, deliveryProblem } from "./outbox";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const failingWith = (status: number) =>
  vi.fn(async () => {}).mockRejectedValueOnce(new ApiError(`error ${status}`, status));

test.each([0, 429, 500, 503])("a result is sent again after status %i", async (status) => {
  const send = failingWith(status);
  deliver(send);
  await vi.advanceTimersByTimeAsync(1);
  expect(deliveryProblem.value).toBe(`error ${status}`);
  await vi.runAllTimersAsync();
  expect(send).toHaveBeenCalledTimes(2);
  expect(deliveryProblem.value).toBeNull();
});

test("a result that the server fails on holds up no other, and stays reported", async () => {
  const [first, second] = [failingWith(500), vi.fn(async () => {})];
  deliver(first);
  deliver(second);
  await delivered();
  expect(second).toHaveBeenCalledOnce();
  expect(deliveryProblem.value).toBe("error 500");
  await vi.runAllTimersAsync();
  expect(first).toHaveBeenCalledTimes(2);
});

test("a refused result is reported and not sent again", async () => {
  const send = failingWith(404);
  deliver(send);
  await vi.runAllTimersAsync();
  expect(send).toHaveBeenCalledOnce();
  expect(deliveryProblem.value).toBe("error 404");
});
