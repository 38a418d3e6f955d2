import { t } from "@lingui/core/macro";
import { signal } from "@preact/signals";
import type { Sensor, SensorFrame, SensorKind, SensorStatus } from "../sensor";
import { Placing } from "./placing";
import type { Picture, Report } from "./tracker.worker";

const failures = () => ({
  refused: t`The camera is blocked. Allow it from the icon in the address bar, or in your system's privacy settings.`,
  missing: t`No camera was found. Plug one in, then try again.`,
  busy: t`The camera would not start. Close any other program that uses it, then try again.`,
  insecure: t`Browsers allow a camera only on a secure page. Open this address with https://.`,
  lost: t`The camera was disconnected. Plug it back in, then try again.`,
  tracker: t`Hand tracking stopped or could not start. Check that graphics acceleration is on in your browser.`,
});

const CAMERA: MediaTrackConstraints = { facingMode: "user", width: 640, height: 480, frameRate: 30 };
const FRAME_MS = 1000 / 30;

type Failure = "refused" | "missing" | "busy" | "insecure" | "lost" | "tracker";

const CAUSES: Record<string, Failure> = {
  NotAllowedError: "refused",
  SecurityError: "refused",
  NotFoundError: "missing",
  OverconstrainedError: "missing",
};

class Webcam implements Sensor {
  readonly feed = "webcam";
  readonly status = signal<SensorStatus>({
    state: "starting",
    message: () => t`Allow the camera when your browser asks.`,
  });
  readonly picture = signal<MediaStream | null>(null);
  private readonly video = Object.assign(document.createElement("video"), { muted: true, playsInline: true });
  private worker?: Worker;
  private stopped = false;
  private grabbedAt = 0;

  async start(onFrame: (frame: SensorFrame) => void): Promise<void> {
    if (!navigator.mediaDevices) return this.fail("insecure");
    try {
      const stream = await navigator.mediaDevices.getUserMedia({ video: CAMERA });
      this.picture.value = this.video.srcObject = stream;
      if (this.stopped) return this.stop();
      stream.getVideoTracks()[0].onended = () => this.fail("lost");
      this.track(onFrame);
      await this.video.play();
    } catch (error) {
      this.fail(CAUSES[(error as Error).name] ?? "busy");
    }
  }

  stop(): void {
    this.stopped = true;
    this.worker?.terminate();
    for (const track of this.picture.peek()?.getTracks() ?? []) track.stop();
    this.picture.value = null;
  }

  private track(onFrame: (frame: SensorFrame) => void): void {
    this.status.value = { state: "starting", message: () => t`Getting ready to see your hands…` };
    const placing = new Placing();
    this.worker = new Worker(new URL("./tracker.worker.ts", import.meta.url), { type: "module" });
    this.worker.onerror = () => this.fail("tracker");
    this.worker.onmessage = ({ data }: MessageEvent<Report>) => {
      if (data.type === "failed") {
        console.error(data.cause);
        return this.fail("tracker");
      }
      // One picture is with the tracker at a time, so a slow one skips pictures and never falls behind.
      setTimeout(() => this.grab(), this.grabbedAt + FRAME_MS - performance.now());
      if (data.type !== "frame") return;
      if (this.status.peek().state !== "ready") this.status.value = { state: "ready" };
      onFrame(placing.place(data.frame));
    };
  }

  private async grab(): Promise<void> {
    if (this.stopped) return;
    this.grabbedAt = performance.now();
    try {
      const picture: Picture = { time: this.grabbedAt / 1000, bitmap: await createImageBitmap(this.video) };
      this.worker?.postMessage(picture, [picture.bitmap]);
    } catch {
      setTimeout(() => this.grab(), FRAME_MS); // the camera has given no picture yet
    }
  }

  private fail(cause: Failure): void {
    this.stop();
    this.status.value = { state: "failed", message: () => failures()[cause] };
  }
}

export default {
  id: "webcam",
  label: () => t`Webcam`,
  description: () => t`Nothing to install. Your picture never leaves this browser.`,
  available: async () => true,
  create: () => new Webcam(),
} satisfies SensorKind;
