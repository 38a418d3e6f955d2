import { t } from "@lingui/core/macro";
import type { Route } from "../shell/router";

export const routes: Route[] = [
  { path: "/studio", load: () => import("./Shelf"), nav: { label: () => t`Studio`, order: 40, teacher: true } },
  { path: "/studio/:course", load: () => import("./Course") },
  { path: "/studio/:course/add", load: () => import("./Import") },
  { path: "/studio/:course/record", load: () => import("./Record") },
  { path: "/studio/:course/review", load: () => import("./Review") },
  { path: "/studio/:course/signs/:sign", load: () => import("./Sign") },
];
