"""Small made-up recordings, and videos of given pictures."""

from dataclasses import replace
from fractions import Fraction
from functools import cache

import av
import numpy as np

from holosign.formats.holistic import holistic_of
from holosign.motion.body import NOMINAL_BODY
from holosign.notation import compile_text

SIGNS = {
    "wave": "right: shape 5, palm forward, fingers up, before shoulder\nthen right: 15 cm outward\nrepeat: twice",
    "knock": "both: shape fist, palm down, fingers forward, before side of chest\nthen both: 15 cm down",
    "point": "right: shape 1, palm down, fingers forward, before chest\nthen right: 20 cm up",
}
_QUICK = {
    "libx264": {"preset": "veryfast", "crf": "16"},
    "libx265": {"preset": "ultrafast", "crf": "16", "x265-params": "log-level=none"},
    "libvpx": {"deadline": "realtime", "b": "4M"},
}


@cache
def sign(name="wave"):
    return compile_text(SIGNS[name])


def holistic(name="wave"):
    """A sign as a (frames, 75, 3) array, with a body."""
    clip = sign(name)
    if clip.body is None:
        clip = replace(clip, body=np.tile(NOMINAL_BODY, (len(clip), 1, 1)))
    return holistic_of(clip).points


def assert_same_motion(clip, other, tolerance=1e-3):
    np.testing.assert_allclose(clip.hands, other.hands, atol=tolerance)


def write_video(path, pictures, times=None, codec="libx264", rotation=0, hflip=False, pixel_aspect=1, **options):
    """`options` go to the container. `rotation` is noted beside the pictures, as a phone does."""
    with av.open(str(path), "w", options=options) as container:
        stream = container.add_stream(codec, 30, options=_QUICK.get(codec))
        stream.codec_context.height, stream.codec_context.width = pictures[0].shape[:2]
        stream.codec_context.pix_fmt = "yuv420p"
        stream.codec_context.sample_aspect_ratio = Fraction(pixel_aspect)
        if times is not None:
            stream.codec_context.time_base = stream.time_base = Fraction(1, 1000)
        if rotation or hflip:
            stream.set_display_rotation(rotation, hflip=hflip)
        for number, picture in enumerate(pictures):
            frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(picture), "rgb24")
            if times is not None:
                frame.pts, frame.time_base = round(times[number] * 1000), Fraction(1, 1000)
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    return path
