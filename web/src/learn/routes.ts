import { t } from "@lingui/core/macro";
import type { Route } from "../shell/router";

export const routes: Route[] = [
  { path: "/", load: () => import("./screens/Start"), nav: { label: () => t`Learn`, order: 0 } },
  { path: "/courses", load: () => import("./screens/Courses"), nav: { label: () => t`Courses`, order: 10 } },
  { path: "/help", load: () => import("./screens/Help"), nav: { label: () => t`Help`, order: 90 } },
  { path: "/settings", load: () => import("./screens/Settings"), nav: { label: () => t`Settings`, order: 91 } },
  { path: "/welcome", load: () => import("./screens/Welcome") },
  { path: "/survey", load: () => import("./screens/Survey") },
  { path: "/learn/:course", load: () => import("./screens/Home") },
  { path: "/learn/:course/find", load: () => import("./screens/Find") },
  { path: "/learn/:course/progress", load: () => import("./screens/Progress") },
  { path: "/learn/:course/:mode", load: () => import("./screens/Mode") },
];
