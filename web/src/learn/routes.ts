import { t } from "@lingui/core/macro";
import { type Nav, path, type Route } from "../shell/router";
import type { IconName } from "../ui";
import { currentCourse } from "./preferences";

/** A screen of a course, with a tab that leads to it in the learner's current course. */
function tab(screen: string, load: Route["load"], label: Nav["label"], icon: IconName, order: number): Route {
  const href = () => currentCourse.value && path`/learn/${currentCourse.value}` + screen;
  return { path: `/learn/:course${screen}`, load, nav: { label, icon, order, href } };
}

export const routes: Route[] = [
  { path: "/", load: () => import("./screens/Start") },
  { path: "/courses", load: () => import("./screens/Courses") },
  {
    path: "/help",
    load: () => import("./screens/Help"),
    nav: { label: () => t`Help`, icon: "help", order: 90, tool: true },
  },
  {
    path: "/settings",
    load: () => import("./screens/Settings"),
    nav: { label: () => t`Settings`, icon: "settings", order: 91, tool: true },
  },
  { path: "/welcome", load: () => import("./screens/Welcome") },
  { path: "/survey", load: () => import("./screens/Survey") },
  tab(
    "",
    () => import("./screens/Home"),
    () => t`Learn`,
    "home",
    0,
  ),
  tab(
    "/exercises",
    () => import("./screens/Exercises"),
    () => t`Exercises`,
    "hand",
    1,
  ),
  tab(
    "/find",
    () => import("./screens/Find"),
    () => t`Look up`,
    "search",
    2,
  ),
  tab(
    "/progress",
    () => import("./screens/Progress"),
    () => t`Progress`,
    "chart",
    3,
  ),
  { path: "/learn/:course/:mode", load: () => import("./screens/Mode") },
];
