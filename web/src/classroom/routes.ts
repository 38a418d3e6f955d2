import { t } from "@lingui/core/macro";
import type { Route } from "../shell/router";
import { isMember } from "./Homework";

export const routes: Route[] = [
  { path: "/sign-in", load: () => import("./SignIn"), open: true },
  {
    path: "/homework",
    load: () => import("./OwnAssignments"),
    nav: { label: () => t`Homework`, order: 5, icon: "calendar", href: () => (isMember() ? "/homework" : null) },
  },
  { path: "/learn/:course/assignment/:assignment", load: () => import("./DoAssignment") },
  {
    path: "/classroom",
    load: () => import("./Classroom"),
    nav: { label: () => t`Class`, order: 50, teacher: true },
  },
];
