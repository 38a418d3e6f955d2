import { t } from "@lingui/core/macro";
import { useEffect, useRef, useState } from "preact/hooks";
import { session } from "../live/session";
import { SensorChoice, SensorPanel } from "../sensors/SensorPanel";
import { address, navigate, type Params, path } from "../shell/router";
import { SignViewer } from "../signer/SignViewer";
import { Button, Card, Field, Loaded, Page, useLoad } from "../ui";
import type { Recorded, StudioCourse } from "../wire";
import { keepRecording, loadCourse, previewUrl, type Recording, signsOf, takesOf, undoRecording } from "./api";
import { Back, Check } from "./parts";
import { record } from "./recorder";
import { Toast, useWork } from "./useWork";

/** Time to take the hand off the mouse, so that the reach is no part of the sign. */
const COUNTDOWN = 3;

export default function Record({ params }: { params: Params }) {
  const loaded = useLoad(() => loadCourse(params.course), []);
  return <Loaded from={loaded}>{(course) => <Recorder course={course} />}</Loaded>;
}

function Recorder({ course }: { course: StudioCourse }) {
  const sign = signsOf(course).find(({ id }) => id === address.value.searchParams.get("sign"));
  const backUrl = sign ? path`/studio/${course.name}/signs/${sign.id}` : path`/studio/${course.name}`;
  const work = useWork();
  const [name, setName] = useState(sign?.name ?? "");
  const [withVideo, setWithVideo] = useState(true);
  const [replace, setReplace] = useState(sign ? takesOf(sign).every((take) => take.model_written) : false);
  /** Seconds until recording; zero while recording. */
  const [count, setCount] = useState<number | null>(null);
  const [recording, setRecording] = useState<Recording | null>(null);
  const nameField = useRef<HTMLInputElement>(null);

  useEffect(() => {
    if (count === null) return;
    if (count > 0) {
      const timer = setTimeout(() => setCount(count - 1), 1000);
      return () => clearTimeout(timer);
    }
    work.run(async () => {
      const made = await record(withVideo).finally(() => setCount(null));
      if (!made) throw new Error(t`No sign was seen. Keep your hands in view, and try again.`);
      setRecording(made);
    });
    return () => session.cancel();
  }, [count]);

  const keep = async (made: Recording) => {
    let kept: Recorded;
    const save = async () => {
      kept = await keepRecording(course.name, name, withVideo ? made : { replay: made.replay }, replace);
    };
    if (
      !(await work.run(save, {
        text: t`Added “${name}”. Ready for the next.`,
        undo: () => undoRecording(course.name, kept),
      }))
    )
      return;
    if (sign) return navigate(backUrl);
    setRecording(null);
    setName("");
    nameField.current?.focus();
  };
  const start = () => {
    work.dismiss();
    setRecording(null);
    setCount(COUNTDOWN);
  };
  const advance = (event: Event) => {
    event.preventDefault();
    if (count === 0) session.finish();
    else if (count) setCount(null);
    else if (!recording) start();
    else if (!work.busy) keep(recording);
  };
  return (
    <>
      <Back href={backUrl}>{sign?.name ?? course.title}</Back>
      <Page
        title={t`Record a sign`}
        lead={t`After the countdown, make the sign once and lower your hands. It stops by itself.`}
      >
        <div class="two-columns wide-first">
          <div class="recording-stage">
            {recording ? <SignViewer source={previewUrl(recording)} label={name} /> : <SensorPanel />}
            <p class="recording-cue" role="status" data-recording={count === 0}>
              {count === null ? "" : count ? t`Get ready: ${{ seconds: count }}` : t`Sign now`}
            </p>
          </div>
          <Card>
            <form class="stack" onSubmit={advance}>
              <Field label={t`Name of the sign`}>
                <input
                  ref={nameField}
                  required
                  maxLength={200}
                  readOnly={Boolean(sign)}
                  value={name}
                  onInput={(event) => setName(event.currentTarget.value)}
                />
              </Field>
              {session.sensor.value?.picture && (!recording || recording.video) && (
                <Check
                  label={t`Keep my video`}
                  hint={t`Learners see it beside the 3D signer. It has no sound.`}
                  checked={withVideo}
                  onChange={setWithVideo}
                />
              )}
              {sign && <Check label={t`Replace the sign's other takes`} checked={replace} onChange={setReplace} />}
              <div class="row">
                <Button
                  type="submit"
                  kind="primary"
                  icon={count !== null ? "pause" : recording ? "check" : "camera"}
                  disabled={count === null && !recording && !session.ready.value}
                  aria-busy={work.busy && recording !== null}
                >
                  {count !== null ? t`Stop` : recording ? t`Keep it` : t`Start recording`}
                </Button>
                {recording && (
                  <Button icon="repeat" onClick={start}>
                    {t`Record again`}
                  </Button>
                )}
              </div>
            </form>
            <details>
              <summary>{t`Use another sensor`}</summary>
              <SensorChoice />
            </details>
          </Card>
        </div>
      </Page>
      <Toast work={work} />
    </>
  );
}
