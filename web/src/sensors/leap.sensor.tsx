import { t } from "@lingui/core/macro";
import { session } from "../live/session";
import { remembered } from "../shell/preferences";
import { Badge, Choice, Field } from "../ui";
import type { Mount } from "./leapFrames";
import { LeapSensor } from "./leapSensor";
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
      <Badge tone={service ? "good" : "warn"}>{service ? t`Service found` : t`No service`}</Badge>
      <Badge tone={device ? "good" : "warn"}>{device ? t`Device tracking` : t`No device`}</Badge>
      {dropped > 0 && <span class="muted small">{t`Unreadable frames skipped: ${{ count: dropped }}`}</span>}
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
      <details class="disclosure">
        <summary>{t`Leap Motion settings`}</summary>
        <div class="stack">
          <Choice<Mount>
            label={t`Where is the device?`}
            options={[
              { value: "desk", label: t`On the desk, facing up` },
              { value: "head", label: t`On my head, facing forward` },
            ]}
            value={mount.value}
            onChange={setMount}
          />
          <Field label={t`The service's port`}>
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
  label: () => t`Leap Motion`,
  description: () => t`Sees your hands from the desk or your head. It cannot judge where on the body a sign is made.`,
  available: async () => true,
  create,
  Controls,
} satisfies SensorKind;
