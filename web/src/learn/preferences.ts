import { remembered } from "../shell/preferences";

export const currentCourse = remembered<string | null>("course", null);
/** "relaxed" triples the time limits, and no screen moves on by itself. */
export const pace = remembered<"normal" | "relaxed">("pace", "normal");
/** Whether the sensor also runs on menus, for pointing. */
export const handsFree = remembered("handsFree", true);
