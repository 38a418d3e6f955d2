import { useEffect, useRef, useState } from "preact/hooks";
import { session } from "../live/session";
import { SensorChoice, SensorPanel } from "../sensors/SensorPanel";
import { path } from "../shell/api";
import { address, navigate, type Params } from "../shell/router";
import { strings } from "../shell/strings";
import { SignViewer } from "../signer/SignViewer";
import { Button, Card, Field, Loaded, Page, useLoad } from "../ui";
import type { Recorded, StudioCourse } from "../wire";
import { keepRecording, loadCourse, type Recording, signsOf, takesOf, undoRecording } from "./api";
import { Back, Check } from "./parts";
import { record } from "./recorder";
import { Toast, useWork } from "./useWork";

const t = strings({
  en: {
    title: "Record a sign",
    lead: "After the countdown, make the sign once and lower your hands. It stops by itself.",
    name: "Name of the sign",
    video: "Keep my video",
    videoHint: "Learners see it beside the 3D signer. It has no sound.",
    replace: "Replace the sign's other takes",
    start: "Start recording",
    ready: (seconds: number) => `Get ready: ${seconds}`,
    sign: "Sign now",
    stop: "Stop",
    unseen: "No sign was seen. Keep your hands in view, and try again.",
    keep: "Keep it",
    again: "Record again",
    kept: (name: string) => `Added “${name}”. Ready for the next.`,
    sensor: "Use another sensor",
  },
  ko: {
    title: "수어 녹화",
    lead: "카운트다운이 끝나면 수어를 한 번 하고 손을 내리세요. 저절로 멈춰요.",
    name: "수어 이름",
    video: "내 영상도 보관",
    videoHint: "학습자에게 3D 모델 옆에 함께 보여요. 소리는 담기지 않아요.",
    replace: "이 수어의 다른 촬영본을 대체",
    start: "녹화 시작",
    ready: (seconds: number) => `준비하세요: ${seconds}`,
    sign: "지금 수어를 하세요",
    stop: "멈추기",
    unseen: "수어가 보이지 않았어요. 손이 보이게 하고 다시 해 보세요.",
    keep: "저장",
    again: "다시 녹화",
    kept: (name: string) => `추가했어요: ${name}. 다음 수어를 녹화해 보세요.`,
    sensor: "다른 센서 사용",
  },
});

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
      if (!made) throw new Error(t.unseen);
      setRecording(made);
    });
    return () => session.cancel();
  }, [count]);

  const keep = async (made: Recording) => {
    let kept: Recorded;
    const save = async () => {
      kept = await keepRecording(course.name, name, withVideo ? made : { replay: made.replay }, replace);
    };
    if (!(await work.run(save, { text: t.kept(name), undo: () => undoRecording(course.name, kept) }))) return;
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
      <Page title={t.title} lead={t.lead}>
        <div class="two-columns wide-first">
          <div class="recording-stage">
            {recording ? (
              <SignViewer source={path`/api/studio/replays/${recording.replay}/performance`} label={name} />
            ) : (
              <SensorPanel />
            )}
            <p class="recording-cue" role="status" data-recording={count === 0}>
              {count === null ? "" : count ? t.ready(count) : t.sign}
            </p>
          </div>
          <Card>
            <form class="stack" onSubmit={advance}>
              <Field label={t.name}>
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
                <Check label={t.video} hint={t.videoHint} checked={withVideo} onChange={setWithVideo} />
              )}
              {sign && <Check label={t.replace} checked={replace} onChange={setReplace} />}
              <div class="row">
                <Button
                  type="submit"
                  kind="primary"
                  icon={count !== null ? "pause" : recording ? "check" : "camera"}
                  disabled={count === null && !recording && !session.ready.value}
                  aria-busy={work.busy && recording !== null}
                >
                  {count !== null ? t.stop : recording ? t.keep : t.start}
                </Button>
                {recording && (
                  <Button icon="repeat" onClick={start}>
                    {t.again}
                  </Button>
                )}
              </div>
            </form>
            <details>
              <summary>{t.sensor}</summary>
              <SensorChoice />
            </details>
          </Card>
        </div>
      </Page>
      <Toast work={work} />
    </>
  );
}
