import { t } from "@lingui/core/macro";
import { useEffect, useRef } from "preact/hooks";
import { session } from "../live/session";
import { PARENTS, type SensorFrame } from "./sensor";

/** The height, in metres, of what is shown for a sensor without a picture. */
const VIEW_HEIGHT = 0.7;

function draw(canvas: HTMLCanvasElement, frame: SensorFrame | null): void {
  const pen = canvas.getContext("2d");
  const { width, height } = canvas;
  if (!pen) return;
  pen.clearRect(0, 0, width, height);
  const place = (hand: ArrayLike<number>, joint: number): [number, number] => {
    const [x, y] = [hand[3 * joint], hand[3 * joint + 1]];
    const scale = height / VIEW_HEIGHT;
    return frame?.inPicture ? [x * width, y * height] : [width / 2 + x * scale, height * 0.45 - y * scale];
  };
  pen.beginPath();
  for (const hand of frame?.inPicture ?? frame?.hands ?? []) {
    if (!hand) continue;
    PARENTS.forEach((parent, index) => {
      const [from, to] = [place(hand, parent), place(hand, index + 1)];
      if (Number.isNaN(from[0] + to[0])) return;
      pen.moveTo(...from);
      pen.lineTo(...to);
    });
  }
  Object.assign(pen, { lineCap: "round", lineWidth: 7, strokeStyle: "#4f40d9" }).stroke();
  Object.assign(pen, { lineWidth: 3, strokeStyle: "#fff" }).stroke();
}

/** The camera's picture, if there is one, under the hands that the sensor sees. */
export function SelfView({ picture }: { picture: MediaStream | null }) {
  const video = useRef<HTMLVideoElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    if (video.current) video.current.srcObject = picture;
  }, [picture]);
  useEffect(() => session.frame.subscribe((frame) => canvas.current && draw(canvas.current, frame)), []);
  const fitCanvas = ({ currentTarget: { videoWidth, videoHeight } }: { currentTarget: HTMLVideoElement }) => {
    if (canvas.current && videoHeight) canvas.current.width = (canvas.current.height * videoWidth) / videoHeight;
  };
  return (
    <div class="mirror" role="img" aria-label={t`You, as in a mirror`}>
      {picture && <video ref={video} autoPlay muted playsInline onResize={fitCanvas} />}
      {picture && (
        <svg class="outline" viewBox="0 0 400 300" aria-hidden="true">
          <ellipse cx="200" cy="98" rx="36" ry="46" />
          <path d="M112 300v-84q0-48 52-56h72q52 8 52 56v84" />
        </svg>
      )}
      <canvas ref={canvas} width={480} height={360} />
    </div>
  );
}
