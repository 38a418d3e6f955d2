import type { ComponentType } from "preact";
import { slots as classroom } from "../classroom/slots";
import { slots as hologram } from "../hologram/slots";
import { slots as learn } from "../learn/slots";
import { slots as xr } from "../xr/slots";

/** A feature's parts of shared screens. */
export interface Slots {
  /** Small buttons at the header's end. */
  header?: ComponentType;
  /** Always mounted, over every screen. */
  layer?: ComponentType;
  /** Cards near the top of a course's home screen. */
  home?: ComponentType;
  /** Cards on the settings screen. */
  settings?: ComponentType;
}

const features: Record<string, Slots> = { classroom, hologram, learn, xr };

export function Slot({ name }: { name: keyof Slots }) {
  return <>{Object.entries(features).map(([feature, { [name]: Part }]) => Part && <Part key={feature} />)}</>;
}
