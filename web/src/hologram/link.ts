import { signal } from "@preact/signals";
import type { Scene } from "../live/scene";
import type { Hands, Point } from "../sensors/sensor";
import type { Clock } from "../signer/playback";
import type { Cue } from "../signer/script";

export const DISPLAY_PATH = "/hologram/display";

/** All that the hologram shows but the hands and the pointer, as plain data. */
export interface Content extends Omit<Scene, "sign" | "actions"> {
  actions: { id: string; label: string; primary?: boolean }[];
  /** `loops` where no viewer on the page winds the clock back. */
  playing?: { cue: Cue; clock: Clock; loops?: boolean };
  calibrating?: boolean;
}

/** What changes with every frame of the sensor. */
export interface Live {
  hands: Hands;
  pointer: Point | null;
  target: string | null;
  progress: number;
}

export const NOBODY: Live = { hands: [null, null], pointer: null, target: null, progress: 0 };

export type Message =
  | { type: "content"; content: Content | null }
  | { type: "live"; live: Live }
  // From the second window: it is open, it has closed, and one of its buttons was pressed.
  | { type: "open" | "closed" }
  | { type: "press"; id: string };

export const HEARTBEAT_MS = 1000;
const SILENCE_MS = 10_000;
const NAME = "holosign.hologram";
const channel = new BroadcastChannel(NAME);

export function send(message: Message): void {
  channel.postMessage(message);
}

/** Until the returned function is called. */
export function listen(hear: (message: Message) => void): () => void {
  const stop = new AbortController();
  channel.addEventListener("message", (event) => hear(event.data), { signal: stop.signal });
  return () => stop.abort();
}

export function openSecondWindow(): void {
  open(DISPLAY_PATH, NAME, "popup,width=800,height=800");
}

export const secondWindowOpen = signal(false);
/** Of several tutor windows, the one that was used last drives the second window. */
export const leading = signal(false);

export function watchForSecondWindow(): void {
  let silence: ReturnType<typeof setTimeout>;
  const closed = () => {
    secondWindowOpen.value = false;
  };
  listen(({ type }) => {
    if (type === "closed") closed();
    if (type !== "open") return;
    secondWindowOpen.value = true;
    clearTimeout(silence);
    silence = setTimeout(closed, SILENCE_MS);
  });
  lead(true);
  addEventListener("focus", () => leading.peek() || lead(true));
}

function lead(steal: boolean): void {
  const hold = () => {
    leading.value = true;
    return new Promise(() => {});
  };
  navigator.locks?.request(NAME, { steal }, hold).catch(() => {
    leading.value = false;
    lead(false);
  });
}
