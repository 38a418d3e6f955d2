import type { SensorKind } from "../sensors/sensor";
import { EnterButton } from "./EnterButton";
import { bestMode, HeadsetSensor } from "./headsetSensor";
import { t } from "./strings";

export default {
  id: "headset",
  order: 30,
  label: () => t.label,
  description: () => t.description,
  available: async () => (await bestMode()) !== null,
  create: () => new HeadsetSensor(),
  Controls: EnterButton,
} satisfies SensorKind;
