import { t } from "@lingui/core/macro";
import { session } from "../live/session";
import { chosenKind, restartSensor } from "../sensors/kinds";
import { Icon } from "../ui";
import { handsFree } from "./preferences";

/** Always shows whether the sensor is watching, and turns it off and on. */
export function SensorSwitch() {
  const kind = chosenKind();
  if (!kind) return null;
  const state = session.sensor.value?.status.value.state;
  const running = state === "starting" || state === "ready";
  const toggle = () => {
    handsFree.value = !running;
    if (running) session.use(null);
    else restartSensor();
  };
  const word = running ? t`on` : state ? t`not working` : t`off`;
  return (
    <button
      type="button"
      class="button quiet small sensor-switch"
      data-on={running}
      aria-label={`${kind.label()}: ${word}`}
      onClick={toggle}
    >
      <Icon name={running ? "camera" : "cameraOff"} />
      <span>{word}</span>
    </button>
  );
}
