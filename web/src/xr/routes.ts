import type { Route } from "../shell/router";

export const RECORDING_PATH = "/headset/record";

export const routes: Route[] = [{ path: RECORDING_PATH, load: () => import("./Recording") }];
