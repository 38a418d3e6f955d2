import "./hologram.css";
import { t } from "@lingui/core/macro";
import { useEffect } from "preact/hooks";
import { api } from "../shell/api";
import { address } from "../shell/router";
import { Button, Card, Field, LinkButton, Page, useLoad } from "../ui";
import { CalibrationControls } from "./CalibrationControls";
import { openSecondWindow, secondWindowOpen } from "./link";
import { MountingChoice, StartButtons } from "./Starting";
import { begin, calibrating, kioskCourse, showHere, shownHere } from "./settings";

function calibrate(on: boolean): void {
  calibrating.value = on;
}

export default function Setup() {
  const courses = useLoad(() => api("GET /api/courses"), []);
  useEffect(() => () => calibrate(false), []);
  useEffect(() => {
    // For a kiosk that starts with its computer, where nobody is there to press anything.
    if (!address.peek().searchParams.has("start")) return;
    showHere();
    begin();
  }, []);
  const calibrateIn = (show: () => void) => () => {
    calibrate(true);
    show();
  };
  return (
    <Page
      title={t`Hologram`}
      lead={t`A clear pyramid on your screen makes the signer stand in the air, to be seen from every side.`}
      narrow
    >
      <Card title={t`1. Make a pyramid`}>
        <p>{t`It takes a sheet of clear plastic, scissors and some tape.`}</p>
        <div class="row">
          <LinkButton href="/hologram/template">{t`Cutting template`}</LinkButton>
        </div>
      </Card>
      <Card title={t`2. Line it up`}>
        {calibrating.value && secondWindowOpen.value && !shownHere.value ? (
          <CalibrationControls onDone={() => calibrate(false)} />
        ) : (
          <>
            <MountingChoice />
            <p class="muted">{t`Its small end always touches the middle of the screen. Look from the screen's bottom edge.`}</p>
            <div class="row">
              <Button onClick={calibrateIn(showHere)}>{t`Calibrate on this screen`}</Button>
              <Button onClick={calibrateIn(openSecondWindow)}>{t`Calibrate in a second window`}</Button>
            </div>
          </>
        )}
      </Card>
      <Card title={t`3. Start`}>
        <Field label={t`Kiosk`} hint={t`Loops this course's signs until someone steps up, and again when they leave.`}>
          <select
            value={kioskCourse.value ?? ""}
            onChange={(event) => {
              kioskCourse.value = event.currentTarget.value || null;
            }}
          >
            <option value="">{t`Off`}</option>
            {courses.value?.map(({ name, title }) => (
              <option key={name} value={name}>
                {title}
              </option>
            ))}
          </select>
        </Field>
        <StartButtons />
      </Card>
    </Page>
  );
}
