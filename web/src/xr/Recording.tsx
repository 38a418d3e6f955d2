import { useEffect, useMemo } from "preact/hooks";
import { useScene } from "../learn/useScene";
import { SensorPanel } from "../sensors/SensorPanel";
import { SignViewer } from "../signer/SignViewer";
import { Button, Notice, Page, Spinner } from "../ui";
import { RecordingSteps } from "./recordingSteps";

/** Recording from inside the headset. The page shows the same, for whoever takes the headset off midway. */
export default function Recording() {
  const steps = useMemo(() => new RecordingSteps(), []);
  useEffect(() => {
    steps.open();
    return () => steps.close();
  }, []);
  const step = steps.step.value;
  useScene(step);
  if (!step) return <Spinner />;
  return (
    <Page title={step.title} lead={step.lines.join(" ")} narrow>
      {step.verdict && <Notice tone="good">{step.verdict.text}</Notice>}
      {step.countdown !== undefined && <strong role="timer">{step.countdown}</strong>}
      {step.preview ? <SignViewer source={step.preview} label={step.title} compact /> : <SensorPanel />}
      <div class="row">
        {step.actions.map(({ id, label, primary, run }) => (
          <Button key={id} kind={primary ? "primary" : "plain"} onClick={run}>
            {label}
          </Button>
        ))}
      </div>
    </Page>
  );
}
