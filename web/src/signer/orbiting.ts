import type { Picture } from "./picture";
import type { Stage } from "./stage";

const RADIANS_A_PIXEL = 0.009;
const KEY_TURNS: Record<string, [number, number]> = {
  ArrowLeft: [0.2, 0],
  ArrowRight: [-0.2, 0],
  ArrowUp: [0, -0.15],
  ArrowDown: [0, 0.15],
};
const KEY_ZOOMS: Record<string, number> = { "+": 1.2, "=": 1.2, "-": 1 / 1.2 };

/** Lets the mouse, a finger or the keyboard turn and zoom the view, until the returned function is called. */
export function allowOrbiting(stage: Stage, picture: Picture): () => void {
  const { canvas } = stage;
  const { viewpoint } = picture;
  const stop = new AbortController();
  const on = <K extends keyof HTMLElementEventMap>(type: K, handle: (event: HTMLElementEventMap[K]) => void) =>
    canvas.addEventListener(type, handle, { signal: stop.signal, passive: false });
  const changed = (event: Event) => {
    event.preventDefault();
    stage.redraw();
  };

  on("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    picture.dragging = true;
  });
  on("lostpointercapture", () => {
    picture.dragging = false;
  });
  on("pointermove", (event) => {
    if (!picture.dragging) return;
    viewpoint.orbit(-event.movementX * RADIANS_A_PIXEL, -event.movementY * RADIANS_A_PIXEL);
    changed(event);
  });
  on("wheel", (event) => {
    // A plain wheel scrolls the page. A pinch on a touchpad comes with the control key.
    if (!event.ctrlKey && document.activeElement !== canvas) return;
    viewpoint.zoomBy(Math.exp(-Math.sign(event.deltaY) * 0.08));
    changed(event);
  });
  on("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !(event.key in KEY_TURNS || event.key in KEY_ZOOMS)) return;
    viewpoint.orbit(...(KEY_TURNS[event.key] ?? [0, 0]));
    viewpoint.zoomBy(KEY_ZOOMS[event.key] ?? 1);
    changed(event);
  });
  return () => stop.abort();
}
