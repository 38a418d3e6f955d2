import { Scene } from "three";
import type { Playback } from "./playback";
import type { Script } from "./script";
import { showPath } from "./settings";
import type { Show } from "./show";
import type { Frame, Painter } from "./stage";
import type { Viewpoint } from "./viewpoint";

/** Paints a script for a flat screen, from one viewpoint. Its ghost is a whole figure, to the left of the model. */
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
    const figures = script.ghost ? [show.signer, show.ghost] : [show.signer];
    for (const figure of figures) {
      figure.setDetail(frame.quality.detail);
      figure.setLook(viewpoint.view === "own" ? "from-within" : "whole");
    }
    show.seek(seconds, withPath);

    const { renderer, height } = frame;
    const width = frame.width / figures.length;
    const moment = script.at(seconds);
    renderer.setScissorTest(true);
    figures.forEach((figure, index) => {
      const left = frame.width - (index + 1) * width;
      const shown = figure === show.ghost && script.ghost ? script.ghost : script.model;
      renderer.setViewport(left, 0, width, height);
      renderer.setScissor(left, 0, width, height);
      show.showOnly(figure);
      const at = figure === show.ghost ? moment.ghost : moment.model;
      renderer.render(this.scene, viewpoint.cameraFor(shown, at, width / height));
    });
    renderer.setScissorTest(false);
  }
}
