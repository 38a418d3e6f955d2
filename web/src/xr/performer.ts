import { effect, signal } from "@preact/signals";
import { Group } from "three";
import { type Clock, nowPlaying, timeOn } from "../signer/playback";
import { type Cue, Script } from "../signer/script";
import { showPath } from "../signer/settings";
import { Show } from "../signer/show";

/** The life-size signer, who makes whatever sign the page's viewer is playing, in step with it. */
export class Performer extends Group {
  readonly failed = signal(false);
  readonly stop: () => void;
  private show?: Show;
  private cue?: Cue;
  private clock?: Clock;
  private script?: Script;

  constructor() {
    super();
    this.name = "signer";
    this.stop = effect(() => {
      const playing = nowPlaying.value;
      this.clock = playing?.clock;
      if (playing?.cue !== this.cue) void this.follow(playing?.cue);
    });
  }

  update(): void {
    this.visible = this.script !== undefined;
    if (this.script && this.clock) this.show?.seek(Math.min(timeOn(this.clock), this.script.duration), showPath.peek());
  }

  private async follow(cue: Cue | undefined): Promise<void> {
    this.cue = cue;
    this.script = undefined;
    this.failed.value = false;
    if (!cue) return;
    try {
      const [show, script] = await Promise.all([this.show ?? Show.load(), Script.load(cue)]);
      if (cue !== this.cue) return;
      this.show = show;
      this.script = script;
      this.add(show);
      show.play(script);
    } catch {
      this.failed.value = cue === this.cue;
    }
  }
}
