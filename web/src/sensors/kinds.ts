import { session } from "../live/session";
import { chosenSensor } from "../shell/preferences";
import type { SensorKind } from "./sensor";

export const sensorKinds = Object.values(
  import.meta.glob<SensorKind>("../**/*.sensor.{ts,tsx}", { eager: true, import: "default" }),
).sort((a, b) => a.order - b.order);

export function chosenKind(): SensorKind | undefined {
  return sensorKinds.find((kind) => kind.id === chosenSensor.value);
}

/** Remembers the choice and starts that sensor, unless it runs already. "none" stops the one that runs. */
export function chooseSensor(id: string): void {
  const running = id === chosenSensor.peek() && session.sensor.peek();
  chosenSensor.value = id;
  if (!running) restartSensor();
}

export function restartSensor(): void {
  session.use(chosenKind()?.create() ?? null);
}
