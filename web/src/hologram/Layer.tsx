import { useEffect } from "preact/hooks";
import { address } from "../shell/router";
import { useLoad } from "../ui";
import { DISPLAY_PATH, leading, secondWindowOpen, watchForSecondWindow } from "./link";
import { shownHere } from "./settings";

/** Always mounted. It loads the hologram's code only once a hologram is wanted. */
export function Layer() {
  const isDisplay = address.value.pathname === DISPLAY_PATH;
  useEffect(() => {
    if (!isDisplay) watchForSecondWindow();
  }, []);
  return shownHere.value || (secondWindowOpen.value && leading.value) ? <Started /> : null;
}

function Started() {
  const Running = useLoad(() => import("./Running"), []).value?.Running;
  return Running ? <Running /> : null;
}
