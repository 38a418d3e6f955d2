import "./hologram.css";
import { useEffect } from "preact/hooks";
import { api } from "../shell/api";
import { address } from "../shell/router";
import { Button, Card, Field, LinkButton, Page, useLoad } from "../ui";
import type { CourseSummary } from "../wire";
import { CalibrationControls } from "./CalibrationControls";
import { openSecondWindow, secondWindowOpen } from "./link";
import { MountingChoice, StartButtons } from "./Starting";
import { begin, calibrating, kioskCourse, showHere, shownHere } from "./settings";
import { t } from "./texts";

function calibrate(on: boolean): void {
  calibrating.value = on;
}

export default function Setup() {
  const courses = useLoad(() => api<CourseSummary[]>("GET", "/api/courses"), []);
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
    <Page title={t.hologram} lead={t.lead} narrow>
      <Card title={t.steps.make}>
        <p>{t.makeHelp}</p>
        <div class="row">
          <LinkButton href="/hologram/template">{t.template}</LinkButton>
        </div>
      </Card>
      <Card title={t.steps.calibrate}>
        {calibrating.value && secondWindowOpen.value && !shownHere.value ? (
          <CalibrationControls onDone={() => calibrate(false)} />
        ) : (
          <>
            <MountingChoice />
            <p class="muted">{t.mountingHelp}</p>
            <div class="row">
              <Button onClick={calibrateIn(showHere)}>{t.calibrateHere}</Button>
              <Button onClick={calibrateIn(openSecondWindow)}>{t.calibrateThere}</Button>
            </div>
          </>
        )}
      </Card>
      <Card title={t.steps.start}>
        <Field label={t.kiosk} hint={t.kioskHelp}>
          <select
            value={kioskCourse.value ?? ""}
            onChange={(event) => {
              kioskCourse.value = event.currentTarget.value || null;
            }}
          >
            <option value="">{t.off}</option>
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
