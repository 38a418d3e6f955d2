"""Chromium's own camera, playing a file round and round."""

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
