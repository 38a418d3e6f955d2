import type { Route } from "../shell/router";
import { RECORDING_PATH } from "./paths";

export const routes: Route[] = [{ path: RECORDING_PATH, load: () => import("./Recording") }];
