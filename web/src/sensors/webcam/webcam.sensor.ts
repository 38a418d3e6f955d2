import { t } from "@lingui/core/macro";
import { signal } from "@preact/signals";
import type { Sensor, SensorFrame, SensorKind, SensorStatus } from "../sensor";
import { feed } from "./feeding";
import { Placing } from "./placing";
import type { Report } from "./tracker.worker";

const failures = () => ({
  refused: t`The camera is blocked. Allow it from the icon in the address bar, or in your system's privacy settings.`,
  missing: t`No camera was found. Plug one in, then try again.`,
  busy: t`The camera would not start. Close any other program that uses it, then try again.`,
  insecure: t`Browsers allow a camera only on a secure page. Open this address with https://.`,
  lost: t`The camera was disconnected. Plug it back in, or close the app that took it.`,
  tracker: t`Hand tracking stopped or could not start. Check your connection and that your browser is up to date.`,
});

const CAMERA: MediaTrackConstraints = { facingMode: "user", width: 640, height: 480, frameRate: 30 };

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
  private readonly listening = new AbortController();
  private worker?: Worker;
  private placing = new Placing();
  private stopped = false;
  private opening = false;
  private loaded = false;
  private stopFeeding?: () => void;

  async start(onFrame: (frame: SensorFrame) => void): Promise<void> {
    if (!navigator.mediaDevices) return this.fail("insecure");
    try {
      await this.openCamera();
    } catch (error) {
      return this.fail(CAUSES[(error as Error).name] ?? "busy");
    }
    if (this.stopped) return;
    this.track(onFrame);
    const { signal } = this.listening;
    document.addEventListener("visibilitychange", () => this.recover(), { signal });
    navigator.mediaDevices.addEventListener("devicechange", () => this.recover(), { signal });
    // A turned phone gives a picture of another shape, in which the learner is elsewhere.
    this.video.addEventListener("resize", () => (this.placing = new Placing()), { signal });
    this.video.addEventListener("pause", () => this.recover(), { signal });
  }

  stop(): void {
    this.stopped = true;
    this.listening.abort();
    this.worker?.terminate();
    this.closeCamera();
  }

  private get live(): boolean {
    const track = this.picture.peek()?.getVideoTracks()[0];
    return track?.readyState === "live" && !track.muted;
  }

  private async openCamera(): Promise<void> {
    const stream = await navigator.mediaDevices.getUserMedia({ video: CAMERA });
    this.picture.value = this.video.srcObject = stream;
    if (this.stopped) return this.closeCamera();
    const [track] = stream.getVideoTracks();
    track.onended = () => this.recover();
    track.onmute = () => this.interrupt();
    track.onunmute = () => this.feedAfresh();
    this.video.play().catch(() => {}); // it is played again when the page comes back into view
    this.feedAfresh();
  }

  private closeCamera(): void {
    for (const track of this.picture.peek()?.getTracks() ?? []) track.stop();
    this.picture.value = null;
    this.feedAfresh();
  }

  /** Countdowns stand still until the next picture has been tracked. */
  private interrupt(): void {
    if (!this.stopped) this.status.value = { state: "starting", message: () => t`Waiting for the camera…` };
  }

  /** A call, another app or a locked screen takes a phone's camera away. The tracker stays loaded meanwhile. */
  private async recover(): Promise<void> {
    if (this.stopped || this.opening) return;
    this.feedAfresh();
    if (this.live) return this.video.play().catch(() => {});
    this.interrupt();
    if (document.hidden) return;
    this.opening = true;
    this.closeCamera();
    try {
      await this.openCamera();
    } catch {
      this.status.value = { state: "failed", message: () => failures().lost };
    }
    this.opening = false;
  }

  private track(onFrame: (frame: SensorFrame) => void): void {
    this.status.value = { state: "starting", message: () => t`Getting ready to see your hands…` };
    this.worker = new Worker(new URL("./tracker.worker.ts", import.meta.url), { type: "module" });
    this.worker.onerror = () => this.fail("tracker");
    this.worker.onmessage = ({ data }: MessageEvent<Report>) => {
      if (data.type === "failed") {
        console.error(data.cause);
        return this.fail("tracker");
      }
      if (data.type === "ready") {
        this.loaded = true;
        return this.feedAfresh();
      }
      if (!this.live) return;
      if (this.status.peek().state !== "ready") this.status.value = { state: "ready" };
      onFrame(this.placing.place(data.frame));
    };
  }

  /** Tracks whenever the tracker is ready, the camera works and the page can be seen. */
  private feedAfresh(): void {
    this.stopFeeding?.();
    const track = this.picture.peek()?.getVideoTracks()[0];
    const isWanted = this.loaded && this.live && !document.hidden;
    this.stopFeeding = isWanted && this.worker && track ? feed(this.worker, this.video, track) : undefined;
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
