"""A teacher's video as a course keeps it: upright H.264 in MP4, made anew from its pictures alone.

Sound, location, device and date cannot come along, since nothing but pixels and their times is copied.
"""

import math
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from holosign.formats.video import Pixels, read_frames

FRAME_RATE = 30
LONGEST_SIDE = 720
_TICK = Fraction(1, 1000)


@dataclass(frozen=True)
class Cut:
    """The part of a video to write to `path`, in which it starts at zero."""

    path: Path
    start: float = 0.0
    end: float = math.inf


def transcode(source: Path, cuts: Sequence[Cut]) -> None:
    """Write every cut, in one pass over the source. They must be in order of their starts."""
    waiting = list(reversed(cuts))
    writers: dict[Cut, _Writer] = {}
    with ExitStack() as closing:
        for time, pixels in read_frames(source, FRAME_RATE, LONGEST_SIDE):
            while waiting and waiting[-1].start <= time:
                cut = waiting.pop()
                writers[cut] = _Writer(cut.path, pixels)
                closing.callback(writers[cut].abandon)
            for cut, writer in list(writers.items()):
                writer.write(time - cut.start, pixels)
                if time >= cut.end:
                    writers.pop(cut).finish()
        for writer in writers.values():
            writer.finish()


class _Writer:
    def __init__(self, path: Path, first: Pixels) -> None:
        import av

        self._container = av.open(str(path), "w", format="mp4", options={"movflags": "+faststart"})
        # Frequent key frames and none that look ahead, so that scrubbing is quick.
        options = {"preset": "veryfast", "crf": "24", "g": "15", "bf": "0", "threads": "1"}
        self._stream = self._container.add_stream("libx264", rate=FRAME_RATE, options=options)
        self._stream.height, self._stream.width = (max(2, side - side % 2) for side in first.shape[:2])
        self._stream.pix_fmt = "yuv420p"
        self._stream.time_base = self._stream.codec_context.time_base = _TICK
        self._tick = -1

    def write(self, time: float, pixels: Pixels) -> None:
        import av

        frame = av.VideoFrame.from_ndarray(pixels, "rgb24")
        self._tick = 0 if self._tick < 0 else max(self._tick + 1, round(time / _TICK))
        frame.pts, frame.time_base = self._tick, _TICK
        self._container.mux(self._stream.encode(frame))

    def finish(self) -> None:
        self._container.mux(self._stream.encode())
        self._container.close()
        del self._stream  # an encoder holds many pictures, and a long video has hundreds of cuts

    def abandon(self) -> None:
        self._container.close()
