import type { Route } from "../shell/router";
import { strings } from "../shell/strings";

export const section = strings({ en: { studio: "Studio" }, ko: { studio: "스튜디오" } });

export const routes: Route[] = [
  { path: "/studio", load: () => import("./Shelf"), nav: { label: () => section.studio, order: 40, teacher: true } },
  { path: "/studio/:course", load: () => import("./Course") },
  { path: "/studio/:course/add", load: () => import("./Import") },
  { path: "/studio/:course/record", load: () => import("./Record") },
  { path: "/studio/:course/signs/:sign", load: () => import("./Sign") },
];
