import { signal } from "@preact/signals";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { Hands, SensorFrame } from "../sensors/sensor";
import type { ClientMessage } from "../wire";
import { Session } from "./session";

class Socket {
  static last: Socket;
  readyState = 0;
  sent: ClientMessage[] = [];
  onopen?: () => void;
  onclose?: () => void;
  constructor() {
    Socket.last = this;
  }
  send(text: string) {
    this.sent.push(JSON.parse(text));
  }
  open() {
    this.readyState = 1;
    this.onopen?.();
  }
  close() {
    this.readyState = 3;
    this.onclose?.();
  }
}

const handAt = (x: number) => Float32Array.from({ length: 63 }, (_, index) => (index % 3 === 0 ? x : 0));
const APART: Hands = [handAt(0.35), handAt(-0.35)];
const framesSent = () => Socket.last.sent.flatMap((message) => (message.type === "frames" ? message.frames : []));
const upTo = (count: number) => Array.from({ length: count }, (_, index) => index);

let session: Session;
let show: (count: number, hands?: Hands) => void;

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal("WebSocket", Socket);
  vi.stubGlobal("location", { origin: "http://127.0.0.1" });
  let number = 0;
  const start = (onFrame: (frame: SensorFrame) => void) => {
    show = (count, hands = [null, null]) => {
      for (const _ of upTo(count)) onFrame({ time: number / 30, raw: number++, hands });
    };
  };
  session = new Session();
  session.use({ feed: "webcam", status: signal({ state: "ready" }), start, stop() {} });
  session.ask({ task: "check" });
  Socket.last.open();
});

afterEach(() => {
  vi.clearAllTimers();
});

test("a new socket is given the same ask, every frame once, and the finish", () => {
  const [ask] = Socket.last.sent;
  show(50);
  Socket.last.close();
  show(50);
  session.finish();
  vi.advanceTimersByTime(1000);
  Socket.last.open();
  expect(Socket.last.sent[0]).toMatchObject(ask);
  expect(framesSent()).toEqual(upTo(100));
  expect(Socket.last.sent.at(-1)).toEqual({ type: "finish" });
});

test("a socket that falls silent is replaced", () => {
  const silent = Socket.last;
  vi.advanceTimersByTime(25_000);
  expect(Socket.last).not.toBe(silent);
  expect(session.offline.value).toBe(true);
});

test("the pause gesture never reaches the server", () => {
  show(60, APART);
  expect([session.paused.value, session.awaiting.value, framesSent()]).toEqual([true, false, []]);
});

test("a sign that passes through the pause gesture arrives whole", () => {
  show(20, APART);
  show(1);
  expect([session.paused.value, framesSent()]).toEqual([false, upTo(21)]);
});
