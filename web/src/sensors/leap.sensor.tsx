import { session } from "../live/session";
import { remembered } from "../shell/preferences";
import { Badge, Choice, Field } from "../ui";
import type { Mount } from "./leapFrames";
import { LeapSensor } from "./leapSensor";
import { t } from "./leapStrings";
import type { SensorKind } from "./sensor";

const port = remembered("leap.port", 6437);
const mount = remembered<Mount>("leap.mount", "desk");

const create = () => new LeapSensor(port.peek(), mount.peek());

function Presence({ sensor }: { sensor: LeapSensor }) {
  const state = sensor.state.value;
  const device = state === "tracking";
  const service = device || state === "no-device";
  const dropped = sensor.dropped.value;
  return (
    <div class="row">
      <Badge tone={service ? "good" : "warn"}>{t.service(service)}</Badge>
      <Badge tone={device ? "good" : "warn"}>{t.device(device)}</Badge>
      {dropped > 0 && <span class="muted small">{t.dropped(dropped)}</span>}
    </div>
  );
}

function Controls() {
  const sensor = session.sensor.value;
  const setMount = (value: Mount) => {
    mount.value = value;
    session.use(create());
  };
  const setPort = (input: HTMLInputElement) => {
    if (!input.reportValidity()) return;
    port.value = input.valueAsNumber;
    session.use(create());
  };
  return (
    <div class="stack tight">
      {sensor instanceof LeapSensor && <Presence sensor={sensor} />}
      <details>
        <summary>{t.settings}</summary>
        <div class="stack">
          <Choice<Mount>
            label={t.mount}
            options={[
              { value: "desk", label: t.desk },
              { value: "head", label: t.head },
            ]}
            value={mount.value}
            onChange={setMount}
          />
          <Field label={t.port}>
            <input
              type="number"
              required
              min={1}
              max={65535}
              defaultValue={port.value}
              onChange={(event) => setPort(event.currentTarget)}
            />
          </Field>
        </div>
      </details>
    </div>
  );
}

export default {
  id: "leap",
  order: 20,
  label: () => t.label,
  description: () => t.description,
  available: async () => true,
  create,
  Controls,
} satisfies SensorKind;
