import { Scene } from "three";
import type { Playback } from "./playback";
import type { Script } from "./script";
import { showPath } from "./settings";
import type { Show } from "./show";
import type { Frame, Painter } from "./stage";
import type { Viewpoint } from "./viewpoint";

/** Paints a script for a flat screen, from one viewpoint. */
export class Picture implements Painter {
  dragging = false;
  private readonly scene = new Scene();

  constructor(
    private readonly show: Show,
    readonly script: Script,
    readonly playback: Playback,
    readonly viewpoint: Viewpoint,
  ) {}

  moving(): boolean {
    return this.dragging || this.playback.clock.peek().rate > 0;
  }

  paint(frame: Frame, seconds = this.playback.time, viewpoint = this.viewpoint, withPath = showPath.peek()): void {
    const { show, script } = this;
    if (show.parent !== this.scene) this.scene.add(show);
    show.play(script);
    show.signer.setDetail(frame.quality.detail);
    show.signer.setLook(viewpoint.view === "own" ? "from-within" : "whole");
    show.seek(seconds, withPath);
    const camera = viewpoint.cameraFor(script.model, script.at(seconds).model, frame.width / frame.height);
    frame.renderer.render(this.scene, camera);
  }
}
