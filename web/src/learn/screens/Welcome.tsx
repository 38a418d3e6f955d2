import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { session } from "../../live/session";
import { framing, sensorAdvice } from "../../sensors/framing";
import { chooseSensor } from "../../sensors/kinds";
import { SensorChoice, SensorPanel } from "../../sensors/SensorPanel";
import { chosenSensor } from "../../shell/preferences";
import { address, navigate } from "../../shell/router";
import { Button, Card, Page } from "../../ui";
import { useScene } from "../useScene";
import { HandChoice } from "./HandChoice";

function onwards(): void {
  const next = address.peek().searchParams.get("next");
  navigate(next?.startsWith("/learn/") ? next : "/courses", { replace: true });
}

function Framing({ back }: { back: () => void }) {
  const failed = session.sensor.value?.status.value.state === "failed";
  const set = session.ready.value && framing.value === "good";
  const go = { id: "continue", label: failed ? t`Continue without it` : t`Continue`, primary: true, run: onwards };
  useScene({ title: t`Get into view`, lines: [sensorAdvice.value], liveHands: true, actions: [go] });
  return (
    <Page
      title={t`Get into view`}
      lead={
        set
          ? t`You are all set. Try pointing at “Continue” with one finger, and hold it there.`
          : session.sensor.value?.picture && t`Sit so that your head, shoulders and both hands can be seen.`
      }
      narrow
    >
      <div class="framing">
        <SensorPanel />
      </div>
      <div class="row spread">
        <Button kind="quiet" icon="back" onClick={back}>
          {t`Back`}
        </Button>
        <Button kind="primary" onClick={go.run}>
          {go.label}
        </Button>
      </div>
    </Page>
  );
}

export default function Welcome() {
  const [sensor, setSensor] = useState(chosenSensor.peek() ?? "webcam");
  const [asked, setAsked] = useState(false);
  if (asked) return <Framing back={() => setAsked(false)} />;
  const go = () => {
    chooseSensor(sensor);
    if (sensor === "none") onwards();
    else setAsked(true);
  };
  return (
    <Page
      title={t`Learn to sign, hands on`}
      lead={t`Watch a sign in 3D, make it yourself, and see at once what to change. Two questions first.`}
      narrow
    >
      <Card>
        <HandChoice />
        <SensorChoice value={sensor} onChange={setSensor} />
        <Button kind="primary" onClick={go}>
          {t`Continue`}
        </Button>
      </Card>
    </Page>
  );
}
