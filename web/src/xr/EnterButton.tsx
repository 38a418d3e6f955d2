import { t } from "@lingui/core/macro";
import { session } from "../live/session";
import { chosenSensor } from "../shell/preferences";
import { Button } from "../ui";
import { HeadsetSensor } from "./headsetSensor";

function enter(): void {
  if (!session.sensor.peek()) session.use(new HeadsetSensor());
  const sensor = session.sensor.peek();
  if (sensor instanceof HeadsetSensor) void sensor.enter();
}

export function EnterButton() {
  const sensor = session.sensor.value;
  if (chosenSensor.value !== "headset") return null;
  return (
    <Button kind="primary" small disabled={sensor instanceof HeadsetSensor && sensor.inside.value} onClick={enter}>
      {t`Enter the headset`}
    </Button>
  );
}
