import { useState } from "preact/hooks";
import { session } from "../../live/session";
import { framing, sensorAdvice } from "../../sensors/framing";
import { chooseSensor } from "../../sensors/kinds";
import { SensorChoice, SensorPanel } from "../../sensors/SensorPanel";
import { chosenSensor } from "../../shell/preferences";
import { address, navigate } from "../../shell/router";
import { strings } from "../../shell/strings";
import { Button, Card, Page } from "../../ui";
import { common } from "../strings";
import { useScene } from "../useScene";
import { HandChoice } from "./HandChoice";

const t = strings({
  en: {
    welcome: "Learn to sign, hands on",
    pitch: "Watch a sign in 3D, make it yourself, and see at once what to change. Two questions first.",
    go: "Continue",
    frame: "Get into view",
    how: "Sit so that your head, shoulders and both hands can be seen.",
    set: "You are all set. Try pointing at “Continue” with one finger, and hold it there.",
    without: "Continue without it",
  },
  ko: {
    welcome: "직접 해 보며 배우는 수어",
    pitch: "3D로 보고, 따라 하고, 고칠 점을 바로 확인하세요. 먼저 두 가지만 여쭐게요.",
    go: "계속",
    frame: "화면에 맞춰 앉아 주세요",
    how: "머리와 어깨, 두 손이 모두 보이면 돼요.",
    set: "준비됐어요. 검지로 “계속”을 가리킨 채 기다려 보세요.",
    without: "없이 계속하기",
  },
});

function onwards(): void {
  const next = address.peek().searchParams.get("next");
  navigate(next?.startsWith("/learn/") ? next : "/courses", { replace: true });
}

function Framing({ back }: { back: () => void }) {
  const failed = session.sensor.value?.status.value.state === "failed";
  const set = session.ready.value && framing.value === "good";
  const go = { id: "continue", label: failed ? t.without : t.go, primary: true, run: onwards };
  useScene({ title: t.frame, lines: [sensorAdvice.value], liveHands: true, actions: [go] });
  return (
    <Page title={t.frame} lead={set ? t.set : session.sensor.value?.picture && t.how} narrow>
      <div class="framing">
        <SensorPanel />
      </div>
      <div class="row spread">
        <Button kind="quiet" icon="back" onClick={back}>
          {common.back}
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
    <Page title={t.welcome} lead={t.pitch} narrow>
      <Card>
        <HandChoice />
        <SensorChoice value={sensor} onChange={setSensor} />
        <Button kind="primary" onClick={go}>
          {t.go}
        </Button>
      </Card>
    </Page>
  );
}
