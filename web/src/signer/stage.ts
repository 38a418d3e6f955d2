import { t } from "@lingui/core/macro";
import { signal } from "@preact/signals";
import { useEffect, useRef, useState } from "preact/hooks";
import { WebGLRenderer } from "three";
import { session } from "../live/session";
import { Governor, QUALITIES, type Quality } from "./quality";

/** While the hologram fills this window, the canvases under it draw nothing. */
export const pageCovered = signal(false);

export interface Frame {
  renderer: WebGLRenderer;
  /** In CSS pixels. */
  width: number;
  height: number;
  quality: Quality;
}

export interface Painter {
  paint(frame: Frame): void;
  /** Whether the next frame will differ from this one. */
  moving(): boolean;
}

let gpu: boolean | undefined;

/** Without one, smoothing edges is dear. A picture that stays is then drawn at twice its size instead. */
function hasGpu(): boolean {
  if (gpu === undefined) {
    const probe = document.createElement("canvas").getContext("webgl2", { failIfMajorPerformanceCaveat: true });
    const info = probe?.getExtension("WEBGL_debug_renderer_info");
    const name = info ? probe?.getParameter(info.UNMASKED_RENDERER_WEBGL) : "";
    gpu = probe !== null && !/swiftshader|llvmpipe|basic render/i.test(name);
    probe?.getExtension("WEBGL_lose_context")?.loseContext();
  }
  return gpu;
}

// The next screen's viewer starts at the quality that the last one found.
const pageGovernor = new Governor();

/** A canvas that is drawn only while it can be seen and something in it changes, at a quality that keeps it smooth. */
export class Stage {
  painter?: Painter;
  private readonly renderer: WebGLRenderer;
  private readonly governor: Governor;
  private readonly stops: (() => void)[] = [];
  private size = { width: 0, height: 0 };
  private onScreen = false;
  private request = 0;
  /** When the last frame was drawn, if this one follows it without a break. */
  private lastFrame?: number;
  private resting?: ReturnType<typeof setTimeout>;

  constructor(
    readonly canvas: HTMLCanvasElement,
    private readonly onTop = false,
  ) {
    this.renderer = new WebGLRenderer({ canvas, antialias: hasGpu(), alpha: true });
    this.governor = onTop ? new Governor() : pageGovernor;
    const resizes = new ResizeObserver(([{ contentRect }]) => {
      this.size = { width: contentRect.width, height: contentRect.height };
      this.redraw();
    });
    const sightings = new IntersectionObserver((entries) => {
      this.onScreen = entries[entries.length - 1].isIntersecting;
      this.redraw();
    });
    for (const observer of [resizes, sightings]) {
      observer.observe(canvas);
      this.stops.push(() => observer.disconnect());
    }
    this.stops.push(pageCovered.subscribe(() => this.redraw()));
    canvas.addEventListener("webglcontextrestored", () => this.redraw());
  }

  redraw(): void {
    if (this.resting === undefined) this.request ||= requestAnimationFrame((now) => this.draw(now));
  }

  /** One frame at the best quality, as a PNG picture. */
  picture(width: number, height: number, paint: Painter["paint"]): string {
    this.renderer.setDrawingBufferSize(width, height, 1);
    paint({ renderer: this.renderer, width, height, quality: QUALITIES[0] });
    this.redraw();
    return this.canvas.toDataURL();
  }

  close(): void {
    for (const stop of this.stops) stop();
    this.painter = undefined;
    this.renderer.dispose();
    this.renderer.forceContextLoss();
  }

  private draw(now: number): void {
    const { painter, renderer, governor, canvas, lastFrame } = this;
    const { width, height } = this.size;
    this.request = 0;
    this.lastFrame = undefined;
    if (!painter || !this.onScreen || !width || !height || (pageCovered.peek() && !this.onTop)) return;
    const moving = painter.moving();
    if (moving && lastFrame) governor.note(now - lastFrame);

    // A picture that stays has time to be a good one.
    const quality = moving ? governor.quality : QUALITIES[0];
    const ratio = moving || hasGpu() ? Math.min(devicePixelRatio, quality.sharpness) : quality.sharpness;
    if (canvas.width !== Math.floor(width * ratio) || canvas.height !== Math.floor(height * ratio)) {
      renderer.setDrawingBufferSize(width, height, ratio);
    }
    painter.paint({ renderer, width, height, quality });
    canvas.dataset.quality = String(QUALITIES.indexOf(quality));
    if (!moving) return;

    if (governor.struggling && lastFrame && session.sensor.peek()) {
      // The processor that draws this also tracks the learner's hands, which matters more.
      const rest = Math.min(2 * (now - lastFrame), 200);
      this.resting = setTimeout(() => {
        this.resting = undefined;
        this.redraw();
      }, rest);
    } else {
      this.lastFrame = now;
      this.redraw();
    }
  }
}

/** A stage on the canvas that is given `ref`, or the reason why there can be none. */
export function useStage(onTop = false) {
  const ref = useRef<HTMLCanvasElement>(null);
  const [made, setMade] = useState<{ stage?: Stage; error?: Error }>({});
  useEffect(() => {
    try {
      const stage = new Stage(ref.current as HTMLCanvasElement, onTop);
      setMade({ stage });
      return () => stage.close();
    } catch (cause) {
      setMade({
        error: new Error(t`This browser cannot draw in 3D. Turn on WebGL or hardware acceleration in its settings.`, {
          cause,
        }),
      });
    }
  }, []);
  return { ref, ...made };
}
