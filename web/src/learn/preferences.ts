import { remembered } from "../shell/preferences";

export const currentCourse = remembered<string | null>("course", null);
/** "relaxed" triples the time limits, and no screen moves on by itself. */
export const pace = remembered<"normal" | "relaxed">("pace", "normal");
/** The id of the sign at which Study was left, by learner and course. */
export const studyPlaces = remembered<Record<string, string>>("study.places", {});
/** Whether the sensor also runs on menus, for pointing. */
export const handsFree = remembered("handsFree", true);
