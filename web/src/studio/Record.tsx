import { t } from "@lingui/core/macro";
import { useEffect, useRef, useState } from "preact/hooks";
import { session } from "../live/session";
import { SensorChoice, SensorPanel } from "../sensors/SensorPanel";
import { address, navigate, type Params, path } from "../shell/router";
import { SignViewer } from "../signer/SignViewer";
import { Button, Card, Choice, Field, Loaded, Page } from "../ui";
import type { Recorded, ReviewedCourse } from "../wire";
import { folded, keepRecording, loadReview, previewUrl, type Recording, restoreTakes } from "./api";
import { Back, Check, OwnVideo } from "./parts";
import { record } from "./recorder";
import { useKept } from "./useKept";
import { handOver, Toast, useWork } from "./useWork";

/** Time to take the hand off the mouse, so that the reach is no part of the sign. */
const COUNTDOWN = 3;

export default function Record({ params }: { params: Params }) {
  const loaded = useKept(() => loadReview(params.course));
  return <Loaded from={loaded}>{(course) => <Recorder course={course} reload={loaded.reload} />}</Loaded>;
}

function Recorder({ course, reload }: { course: ReviewedCourse; reload: () => void }) {
  const asked = address.value.searchParams;
  const sign = course.signs.find(({ id }) => id === asked.get("sign"));
  const reviewer = (sign && asked.get("reviewer")) || undefined;
  const backUrl = !sign
    ? path`/studio/${course.name}`
    : reviewer
      ? path`/studio/${course.name}/review?sign=${sign.id}`
      : path`/studio/${course.name}/signs/${sign.id}`;
  const work = useWork(reload);
  const [name, setName] = useState(sign?.name ?? "");
  const known = sign ?? course.signs.find((each) => folded(each.name) === folded(name));
  const [withVideo, setWithVideo] = useState(true);
  const [replace, setReplace] = useState(sign?.model_written ?? false);
  const replacing = Boolean(known && (replace || reviewer));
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

  const publish = async (made: Recording) => {
    let kept: Recorded;
    const save = async () => {
      const how = { replace: replacing, reviewer };
      kept = await keepRecording(course.name, name, withVideo ? made : { replay: made.replay }, how);
    };
    if (!(await work.run(save))) return;
    const outcome = {
      text: replacing ? t`Replaced “${name}”.` : known ? t`Added a take to “${name}”.` : t`Published “${name}”.`,
      undo: reviewer ? undefined : () => restoreTakes(course.name, kept.sign, kept.before),
    };
    if (sign) {
      handOver(outcome);
      return navigate(backUrl);
    }
    work.tell(outcome);
    setRecording(null);
    setName("");
    setReplace(false);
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
    else if (!work.busy) publish(recording);
  };
  return (
    <>
      <Back href={backUrl}>{sign?.name ?? course.title}</Back>
      <Page
        title={t`Record a sign`}
        lead={t`After the countdown, make the sign once and lower your hands. It stops by itself. Learners see nothing of it until you publish it.`}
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
              {recording?.video && withVideo && <OwnVideo content={recording.video.content} />}
              {session.sensor.value?.picture && (!recording || recording.video) && (
                <Check
                  label={t`Keep my video`}
                  hint={t`Learners see it beside the 3D signer. It has no sound.`}
                  checked={withVideo}
                  onChange={setWithVideo}
                />
              )}
              {known && !reviewer && (
                <Choice
                  label={t`The course has “${{ name: known.name }}” already`}
                  options={[
                    { value: "add", label: t`Add a take` },
                    { value: "replace", label: t`Replace it` },
                  ]}
                  value={replace ? "replace" : "add"}
                  onChange={(choice) => setReplace(choice === "replace")}
                />
              )}
              <div class="row">
                <Button
                  type="submit"
                  kind="primary"
                  icon={count !== null ? "pause" : recording ? "check" : "camera"}
                  disabled={count === null && !recording && !session.ready.value}
                  aria-busy={work.busy && recording !== null}
                >
                  {count !== null ? t`Stop` : recording ? t`Publish` : t`Start recording`}
                </Button>
                {recording && (
                  <Button icon="repeat" onClick={start}>
                    {t`Record again`}
                  </Button>
                )}
              </div>
            </form>
            <details class="disclosure">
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
