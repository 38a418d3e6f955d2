"""Cameras that play pictures round and round, for the real tracker."""

import base64
import io
import json

import av
import numpy as np
from PIL import Image, ImageOps

# Keeps the time of each frame that the tracker reports.
TRACKED_TIMES = """
window.trackedTimes = [];
window.Worker = class extends Worker {
  constructor(url, options) {
    super(url, options);
    this.addEventListener("message", ({ data }) => data.type === "frame" && trackedTimes.push(data.frame.time));
  }
};"""

_CANVAS_CAMERA = """
navigator.mediaDevices.getUserMedia = async () => {
  const pictures = PICTURES.map((src) => Object.assign(new Image(), { src }));
  for (const picture of pictures) await picture.decode();
  const [{ width, height }] = pictures;
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const start = performance.now();
  const due = () => pictures[Math.floor(((performance.now() - start) / 1000) * RATE) % pictures.length];
  setInterval(() => canvas.getContext("2d").drawImage(due(), 0, 0), 100);
  canvas.getContext("2d").drawImage(due(), 0, 0);
  return canvas.captureStream(10);  // without a rate, WebKitGTK keeps the first picture
};"""


def data_url(picture):
    Image.fromarray(picture).save(file := io.BytesIO(), "jpeg", quality=90)
    return f"data:image/jpeg;base64,{base64.b64encode(file.getvalue()).decode()}"


def canvas_camera(pictures, rate):
    """A script for the browsers that play no file as a camera."""
    return _CANVAS_CAMERA.replace("RATE", str(rate)).replace("PICTURES", json.dumps(list(map(data_url, pictures))))


def write_camera_file(path, pictures, rate, size):
    """The pictures fill `size`, and lose their sides if they are wider."""
    with av.open(path, "w") as file:
        stream = file.add_stream("rawvideo", rate, width=size[0], height=size[1], pix_fmt="yuv420p")
        for picture in pictures:
            fitted = np.asarray(ImageOps.fit(Image.fromarray(picture), size))
            file.mux(stream.encode(av.VideoFrame.from_ndarray(fitted, "rgb24")))
    return path


def camera_flags(path):
    return [
        "--use-fake-ui-for-media-stream",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-video-capture={path}",
    ]
