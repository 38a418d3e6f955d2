import { session } from "../live/session";
import { chosenKind, restartSensor } from "../sensors/kinds";
import { strings } from "../shell/strings";
import { Icon } from "../ui";
import { handsFree } from "./preferences";

const t = strings({
  en: { on: "on", off: "off", failed: "not working" },
  ko: { on: "켜짐", off: "꺼짐", failed: "작동 안 함" },
});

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
  const word = running ? t.on : state ? t.failed : t.off;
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
