import { t } from "@lingui/core/macro";
import type { Route } from "../shell/router";

export const routes: Route[] = [
  { path: "/sign-in", load: () => import("./SignIn"), open: true },
  {
    path: "/classroom",
    load: () => import("./Classroom"),
    nav: { label: () => t`Class`, order: 50, teacher: true },
  },
];
