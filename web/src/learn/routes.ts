import type { Route } from "../shell/router";
import { strings } from "../shell/strings";

export const sections = strings({
  en: { learn: "Learn", courses: "Courses", help: "Help", settings: "Settings" },
  ko: { learn: "배우기", courses: "과정", help: "도움말", settings: "설정" },
});

export const routes: Route[] = [
  { path: "/", load: () => import("./screens/Start"), nav: { label: () => sections.learn, order: 0 } },
  { path: "/courses", load: () => import("./screens/Courses"), nav: { label: () => sections.courses, order: 10 } },
  { path: "/help", load: () => import("./screens/Help"), nav: { label: () => sections.help, order: 90 } },
  { path: "/settings", load: () => import("./screens/Settings"), nav: { label: () => sections.settings, order: 91 } },
  { path: "/welcome", load: () => import("./screens/Welcome") },
  { path: "/survey", load: () => import("./screens/Survey") },
  { path: "/learn/:course", load: () => import("./screens/Home") },
  { path: "/learn/:course/find", load: () => import("./screens/Find") },
  { path: "/learn/:course/progress", load: () => import("./screens/Progress") },
  { path: "/learn/:course/:mode", load: () => import("./screens/Mode") },
];
