import { t } from "@lingui/core/macro";
import { signal } from "@preact/signals";
import { session } from "../live/session";
import { api } from "../shell/api";
import { inLanguage } from "../shell/language";
import { navigate, path } from "../shell/router";
import { durationOf, loadPerformance, signUrl } from "../signer/performance";
import type { Content } from "./link";
import { Presence } from "./presence";

const ROUNDS = 2;
const CHECK_MS = 500;
const RETRY_MS = 5000;

/** What the kiosk shows while nobody is there. */
export const attraction = signal<Content | null>(null);

/** Loops the course's signs whenever nobody is there, until the returned function is called. */
export function runKiosk(course: string): () => void {
  const presence = new Presence();
  const now = () => Date.now() / 1000;
  let looping: AbortController | undefined;
  const stopLooping = () => {
    looping?.abort();
    looping = undefined;
    attraction.value = null;
  };
  const check = () => {
    if (presence.at(now())) return stopLooping();
    if (looping) return;
    looping = new AbortController();
    attraction.value = { title: "Holosign", lines: [t`Step up and raise a hand to try`], actions: [] };
    loopSigns(course, looping.signal);
    // The next person starts at the menu, not in the middle of the last one's test.
    navigate(path`/learn/${course}`);
  };
  const stopWatching = session.frame.subscribe((frame) => frame && presence.note(frame, now()));
  const timer = setInterval(check, CHECK_MS);
  check();
  return () => {
    clearInterval(timer);
    stopWatching();
    stopLooping();
  };
}

async function loopSigns(course: string, stop: AbortSignal): Promise<void> {
  const wait = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
  for (let turn = 0; !stop.aborted; turn++) {
    try {
      const { signs } = await api("GET /api/courses/{course}", { path: { course } });
      const sign = signs[turn % signs.length];
      const source = signUrl(course, sign.id);
      const seconds = durationOf(await loadPerformance(source));
      if (stop.aborted) return;
      const playing = { cue: { source }, clock: { at: 0, since: Date.now(), rate: 1 }, loops: true };
      attraction.value = {
        title: sign.name,
        lines: [inLanguage(sign.translations), t`Step up and raise a hand to try`],
        actions: [],
        playing,
      };
      await wait(1000 * ROUNDS * seconds);
    } catch (error) {
      // Nobody attends a kiosk, so it says what is wrong and keeps trying.
      if (!stop.aborted) attraction.value = { title: "Holosign", lines: [(error as Error).message], actions: [] };
      await wait(RETRY_MS);
    }
  }
}
