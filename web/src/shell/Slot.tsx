import type { ComponentType } from "preact";

/** A feature puts its own parts on shared screens by exporting `slots: Slots` from a file of its own named slots.ts. */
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

const features = import.meta.glob<Slots>("../**/slots.{ts,tsx}", { eager: true, import: "slots" });

export function Slot({ name }: { name: keyof Slots }) {
  return <>{Object.entries(features).map(([file, { [name]: Part }]) => Part && <Part key={file} />)}</>;
}
