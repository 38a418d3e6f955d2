import type { Route } from "../shell/router";
import { strings } from "../shell/strings";

export const section = strings({ en: { classroom: "Class" }, ko: { classroom: "학급" } });

export const routes: Route[] = [
  { path: "/sign-in", load: () => import("./SignIn"), open: true },
  {
    path: "/classroom",
    load: () => import("./Classroom"),
    nav: { label: () => section.classroom, order: 50, teacher: true },
  },
];
