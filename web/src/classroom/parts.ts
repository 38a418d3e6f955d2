import type { Work } from "../studio/useWork";
import type { ClassView, CourseSummary } from "../wire";

/** A part that loads more does so again whenever `view` is a new object. */
export interface PartProps {
  view: ClassView;
  courses: CourseSummary[];
  work: Work;
}

/** The part of a request that says which class it is about. */
export const ofClass = ({ id }: ClassView) => ({ query: { class_id: id } });
