import { session } from "../live/session";
import { chooseSensor } from "../sensors/kinds";
import { chosenSensor } from "../shell/preferences";
import { Button } from "../ui";
import { HeadsetSensor } from "./headsetSensor";
import { t } from "./strings";

function enter(): void {
  chooseSensor("headset");
  const sensor = session.sensor.peek();
  if (sensor instanceof HeadsetSensor) void sensor.enter();
}

export function EnterButton() {
  const sensor = session.sensor.value;
  if (chosenSensor.value !== "headset") return null;
  return (
    <Button kind="primary" small disabled={sensor instanceof HeadsetSensor && sensor.inside.value} onClick={enter}>
      {t.enter}
    </Button>
  );
}
