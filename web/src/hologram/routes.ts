import type { Route } from "../shell/router";
import { DISPLAY_PATH } from "./link";

export const routes: Route[] = [
  { path: "/hologram", load: () => import("./Setup") },
  { path: "/hologram/template", load: () => import("./Template") },
  { path: DISPLAY_PATH, load: () => import("./Display"), bare: true },
];
