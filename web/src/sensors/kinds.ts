import { computed } from "@preact/signals";
import { session } from "../live/session";
import { chosenSensor } from "../shell/preferences";
import headset from "../xr/headset.sensor";
import leap from "./leap.sensor";
import type { SensorKind } from "./sensor";
import webcam from "./webcam/webcam.sensor";

/** In the order in which they are offered. */
export const sensorKinds: SensorKind[] = [webcam, leap, headset];

export function chosenKind(): SensorKind | undefined {
  return sensorKinds.find((kind) => kind.id === chosenSensor.value);
}

/** False for a learner who has chosen to go without a sensor. */
export const canSign = computed(() => chosenKind() !== undefined);

/** Remembers the choice and starts that sensor, unless it runs already. "none" stops the one that runs. */
export function chooseSensor(id: string): void {
  const running = id === chosenSensor.peek() && session.sensor.peek();
  chosenSensor.value = id;
  if (!running) restartSensor();
}

export function restartSensor(): void {
  session.use(chosenKind()?.create() ?? null);
}
