import { t } from "@lingui/core/macro";
import type { SensorKind } from "../sensors/sensor";
import { EnterButton } from "./EnterButton";
import { bestMode, HeadsetSensor } from "./headsetSensor";

export default {
  id: "headset",
  label: () => t`VR headset`,
  description: () =>
    t`The signer stands in your room. Tracked hands are judged in full, controllers without handshape.`,
  available: async () => (await bestMode()) !== null,
  howToGet: () =>
    t`No VR headset was found. To use one, start Holosign with “holosign serve --host 0.0.0.0”, and open the link that it prints in the headset's own browser.`,
  create: () => new HeadsetSensor(),
  Controls: EnterButton,
} satisfies SensorKind;
