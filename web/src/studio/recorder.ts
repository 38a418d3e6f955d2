import { session } from "../live/session";
import type { Recording } from "./api";

/** Awaits one sign from the running sensor, filming it too if asked. Null if it was cancelled or showed no hands. */
export async function record(withVideo = false): Promise<Recording | null> {
  const picture = withVideo ? session.sensor.peek()?.picture?.peek() : null;
  const finishFilming = picture ? film(picture) : undefined;
  try {
    const answer = await session.ask({ task: "record" });
    return answer?.verdict === "right" ? { replay: answer.id, video: await finishFilming?.() } : null;
  } finally {
    finishFilming?.();
  }
}

function film(picture: MediaStream): () => Promise<Recording["video"]> {
  const recorder = new MediaRecorder(picture);
  // A camera's frames are timed by this clock too.
  const start = performance.now() / 1000;
  const filmed = new Promise<Blob>((resolve) => {
    recorder.ondataavailable = ({ data }) => resolve(data);
  });
  recorder.start();
  return async () => {
    if (recorder.state !== "inactive") recorder.stop();
    return { content: await filmed, start };
  };
}
