import { t } from "@lingui/core/macro";
import { useEffect, useState } from "preact/hooks";
import { session } from "../../live/session";
import { inFullView, sensorAdvice } from "../../sensors/framing";
import { canSign, chooseSensor } from "../../sensors/kinds";
import { SensorChoice, SensorPanel } from "../../sensors/SensorPanel";
import { api } from "../../shell/api";
import { chosenSensor } from "../../shell/preferences";
import { address, navigate } from "../../shell/router";
import { Button, Card, Page, useLoad } from "../../ui";
import { courseUrl } from "../course";
import { pace } from "../preferences";
import { useScene } from "../useScene";
import { modelWrittenNotice } from "../wording";
import { HandChoice } from "./HandChoice";

const SECONDS_IN_VIEW = 2;

function destination(): string {
  const next = address.peek().searchParams.get("next");
  return next?.startsWith("/learn/") ? next : "/courses";
}

const onwards = () => navigate(destination(), { replace: true });

function Framing({ back }: { back: () => void }) {
  const failed = session.sensor.value?.status.value.state === "failed";
  const [seen, setSeen] = useState(false);
  useEffect(() => session.frame.subscribe((frame) => setSeen(inFullView(frame))), []);
  useEffect(() => {
    const timer = seen && pace.peek() === "normal" ? setTimeout(onwards, 1000 * SECONDS_IN_VIEW) : undefined;
    return () => clearTimeout(timer);
  }, [seen]);
  useEffect(() => {
    if (!canSign.value) onwards();
  }, [canSign.value]);
  const go = { id: "continue", label: t`Continue`, primary: true, run: onwards };
  useScene({ title: t`Get into view`, lines: [sensorAdvice.value], liveHands: true, actions: [go] });
  const advice = session.sensor.value?.picture && !failed && t`Sit so that your head and chest fill the outline.`;
  return (
    <Page title={t`Get into view`} lead={seen ? t`You are all set.` : advice} narrow>
      <div class="framing">
        <SensorPanel />
      </div>
      <div class="row spread">
        <Button kind="quiet" icon="back" onClick={back}>
          {t`Back`}
        </Button>
        {!failed && (
          <Button kind="primary" onClick={go.run}>
            {go.label}
          </Button>
        )}
      </div>
    </Page>
  );
}

export default function Welcome() {
  const [sensor, setSensor] = useState(chosenSensor.peek() ?? "webcam");
  const [asked, setAsked] = useState(false);
  const courses = useLoad(() => api("GET /api/courses"), []).value;
  if (asked) return <Framing back={() => setAsked(false)} />;
  const course = courses?.find(({ name }) => `${destination()}/`.startsWith(`${courseUrl(name)}/`));
  const go = () => {
    chooseSensor(sensor);
    if (sensor === "none") onwards();
    else setAsked(true);
  };
  return (
    <Page title={t`Before your first sign`} narrow>
      <Card>
        <HandChoice />
        <details class="other-sensors">
          <summary>{t`No camera, or another sensor?`}</summary>
          <SensorChoice value={sensor} onChange={setSensor} />
        </details>
        <Button kind="primary" icon={sensor === "webcam" ? "camera" : undefined} onClick={go}>
          {t`Continue`}
        </Button>
        {sensor === "webcam" && (
          <p class="muted small">{t`Holosign watches your hands through the camera. Your picture never leaves this browser.`}</p>
        )}
      </Card>
      {course?.model_written && <p class="muted small">{modelWrittenNotice()}</p>}
    </Page>
  );
}
