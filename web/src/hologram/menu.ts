import type { Point } from "../sensors/sensor";
import { type Box, boxBetween, FIGURE_REACH, type Mounting } from "./optics";

const [ROW, BUTTON_HEIGHT, WIDEST_BUTTON] = [0.047, 0.04, 0.21];
/** How far the columns stand from the middle, to leave room for the signer. */
const BESIDE_FIGURE = 0.115;
const SLACK = 0.02;

/** How far from the centre the words begin. They take more room when nothing else needs it. */
export function wordsFrom(actions: number, withFigure: boolean): number {
  return withFigure || actions > 4 ? FIGURE_REACH : 0.29;
}

/** A button for each action, in reading order: two columns in the wide part of an unturned face. */
export function buttonBoxes(count: number, withFigure: boolean, mounting: Mounting): Box[] {
  const rows = Math.ceil(count / 2);
  return Array.from({ length: count }, (_, index) => {
    const row = Math.floor(index / 2);
    const outer = wordsFrom(count, withFigure) - 0.005 - ROW * (mounting === "on" ? row : rows - 1 - row);
    const inner = outer - BUTTON_HEIGHT;
    const near = withFigure ? BESIDE_FIGURE : 0.004;
    const width = Math.min(WIDEST_BUTTON, inner - near);
    const alone = !withFigure && index === count - 1 && index % 2 === 0;
    return boxBetween(inner, outer, alone ? -width / 2 : index % 2 ? near : -near - width, width, mounting);
  });
}

/** Where a pointer that runs from 0 to 1 falls in an unturned face. */
export function pointerPlace({ x, y }: Point, mounting: Mounting): Point {
  const [inner, outer] = [0.17, FIGURE_REACH + 0.02];
  const fromCentre = mounting === "on" ? outer - y * (outer - inner) : inner + y * (outer - inner);
  return { x: (2 * x - 1) * 0.85 * fromCentre, y: mounting === "on" ? -fromCentre : fromCentre };
}

/** The index of the button under or just beside a place, or -1. */
export function buttonAt({ x, y }: Point, boxes: Box[]): number {
  const beyond = (at: number, start: number, size: number) => Math.max(start - at, at - start - size, 0);
  const gaps = boxes.map((box) => Math.hypot(beyond(x, box.x, box.width), beyond(y, box.y, box.height)));
  const least = Math.min(...gaps);
  return least <= SLACK ? gaps.indexOf(least) : -1;
}
