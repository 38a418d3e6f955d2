"""Any clip as the frames that the browser's tracker would send."""

import numpy as np

from holosign.motion.body import NOMINAL_BODY, SHOULDER_WIDTH
from holosign.motion.transforms import as_filmed, resample
from holosign.sensors.picture import POSE_POINTS

RATE = 15
ASPECT = 4 / 3


def _in_picture(points, shoulders):
    """`shoulders` is their distance in picture heights."""
    scale = shoulders / SHOULDER_WIDTH * np.array([1 / ASPECT, -1, -1 / ASPECT])
    return (points * scale + [0.5, 0.5, 0]).round(4)


def frame_of(hands=None, shoulders=0.36):
    """One frame, without its time. `hands` is (left and right, 21, 3) in the signer's space."""
    pose = np.zeros((17, 3))
    pose[POSE_POINTS] = _in_picture(NOMINAL_BODY, shoulders)
    found = []
    for side, hand in enumerate([] if hands is None else hands):
        if np.isfinite(hand).all():
            points = _in_picture(hand - [0, 0, hand[0, 2]], shoulders)
            pose[15 + side] = points[0]
            found.append({"points": points.ravel().tolist(), "rightness": float(side)})
    return {"aspect": ASPECT, "hands": found, "pose": pose.ravel().tolist()}


def frames_of(clip, rate=RATE):
    """The clip between two rests, without times."""
    times = clip.times[0] + np.arange(round(max(clip.duration, 0.6) * rate) + 1) / rate
    signed = [frame_of(hands) for hands in resample(as_filmed(clip), times).hands]
    return [*[frame_of()] * 3, *signed, *[frame_of()] * rate]


def timed(frames, start=1.0):
    return [{**frame, "time": start + index / RATE} for index, frame in enumerate(frames)]
