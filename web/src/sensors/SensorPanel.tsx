import "./sensors.css";
import { t } from "@lingui/core/macro";
import { useEffect } from "preact/hooks";
import { session } from "../live/session";
import { chosenSensor } from "../shell/preferences";
import { Button, Choice, Notice, useLoad } from "../ui";
import { framing, sensorAdvice } from "./framing";
import { chooseSensor, chosenKind, restartSensor, sensorKinds } from "./kinds";
import { SelfView } from "./SelfView";

/** The self-view with the framing guide, or what to do about a sensor that does not work. It starts the sensor. */
export function SensorPanel() {
  useEffect(() => {
    if (!session.sensor.peek()) restartSensor();
  }, []);
  const sensor = session.sensor.value;
  const kind = chosenKind();
  const Controls = kind?.Controls;
  const working = sensor && sensor.status.value.state !== "failed";
  const good = session.ready.value && !session.offline.value && (session.signing.value || framing.value === "good");
  return (
    <div class="sensor-panel" data-awaiting={session.awaiting.value && session.ready.value}>
      {working ? (
        <div class="self-view" data-good={good} data-signing={session.signing.value}>
          <SelfView picture={sensor.picture?.value ?? null} />
          <p
            class="advice"
            role="status"
            data-resting={session.ready.value && !session.offline.value && framing.value === "raise-hands"}
          >
            {sensorAdvice.value}
          </p>
        </div>
      ) : (
        <Notice tone={sensor ? "bad" : "info"}>
          <p>{sensorAdvice.value}</p>
          <div class="row">
            {kind && (
              <Button small onClick={restartSensor}>
                {kind.id === "webcam" && !sensor ? t`Turn on the camera` : t`Try again`}
              </Button>
            )}
            {kind?.id !== "webcam" && (
              <Button small onClick={() => chooseSensor("webcam")}>
                {t`Use the webcam`}
              </Button>
            )}
            {kind && (
              <Button small onClick={() => chooseSensor("none")}>
                {t`Continue without it`}
              </Button>
            )}
          </div>
        </Notice>
      )}
      {session.dropped.value > 0 && (
        <p class="muted small">{t`Unreadable frames skipped: ${{ count: session.dropped.value }}`}</p>
      )}
      {Controls && <Controls />}
    </div>
  );
}

interface SensorChoiceProps {
  value?: string | null;
  /** By default a choice is remembered, and its sensor started, at once. */
  onChange?: (id: string) => void;
}

export function SensorChoice({ value = chosenSensor.value, onChange = chooseSensor }: SensorChoiceProps) {
  const available = useLoad(() => Promise.all(sensorKinds.map((kind) => kind.available())), []).value;
  const options = sensorKinds
    .filter((_, index) => available?.[index])
    .map((kind) => ({ value: kind.id, label: kind.label(), hint: kind.description() }));
  const none = { value: "none", label: t`Nothing for now`, hint: t`Watch signs, and learn to read them.` };
  return (
    <div class="stack">
      <Choice label={t`What should watch your hands?`} options={[...options, none]} value={value} onChange={onChange} />
      {sensorKinds.map(
        ({ id, howToGet }, index) =>
          available?.[index] === false && (
            <p key={id} class="muted small">
              {howToGet?.()}
            </p>
          ),
      )}
    </div>
  );
}
