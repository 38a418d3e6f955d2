"""The messages in which the page would send a recording's frames. It follows web/src/live/session.ts."""

import re
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np

from holosign.motion.body import SHOULDER_WIDTH

WireFrame = dict[str, Any]
"""A webcam's frame as the page sends it."""

# Seconds for which the camera runs before the video and after it.
BEFORE, AFTER = 0.5, 3.0
SHOULDERS, ELBOWS, WRISTS = [11, 12], [13, 14], [15, 16]
MIDDLE_KNUCKLE = 9


def _constant(module: str, name: str) -> float:
    """Read from the client's source, so that the measure follows a change there."""
    source = (Path(__file__).parents[1] / "web" / "src" / module).read_text("utf-8")
    [value] = re.findall(rf"const {name} = (-?[\d.]+);", source)
    return float(value)


BATCH_SECONDS = _constant("live/session.ts", "BATCH_SECONDS")
SIGNING_BATCH_SECONDS = _constant("live/session.ts", "SIGNING_BATCH_SECONDS")
LARGEST_BATCH = int(_constant("live/session.ts", "LARGEST_BATCH"))
PAUSE_SECONDS = _constant("live/session.ts", "PAUSE_SECONDS")
APART = _constant("live/gestures.ts", "APART")
LOWEST_RAISED = _constant("live/gestures.ts", "LOWEST_RAISED")
STEADYING = _constant("sensors/webcam/placing.ts", "STEADYING")
SEARCH_SECONDS = _constant("sensors/webcam/tracker/tracker.ts", "SEARCH_SECONDS")


def with_camera_running(frames: list[WireFrame]) -> list[WireFrame]:
    """The video's frames `BEFORE` seconds later, between frames of the same signer with the hands out of view."""
    step = median(np.diff([frame["time"] for frame in frames]))
    poses = [frame["pose"] for frame in frames if frame.get("pose")] or [[]]

    def empty(start: float, seconds: float, pose: list[float]) -> Iterator[WireFrame]:
        for index in range(int(seconds / step)):
            posed = {} if index % max(1, round(SEARCH_SECONDS / step)) else {"pose": _arms_down(pose)}
            yield {"time": start + index * step, "aspect": frames[0]["aspect"], "hands": [], **posed}

    video = [frame | {"time": frame["time"] + BEFORE} for frame in frames]
    return [*empty(0, BEFORE, poses[0]), *video, *empty(video[-1]["time"] + step, AFTER, poses[-1])]


def _arms_down(pose: list[float]) -> list[float]:
    if not pose:
        return pose
    points = np.reshape(pose, (-1, 3))
    neck = points[SHOULDERS, 1].mean() - points[0, 1]
    points[ELBOWS], points[WRISTS] = (points[SHOULDERS] + [0, drop * neck, 0] for drop in (1.4, 2.7))
    return list(points.round(4).ravel().tolist())


def batches(frames: list[WireFrame]) -> Iterator[tuple[float, list[WireFrame]]]:
    """Each message's frames, with the time at which it goes. They stop if the learner is taken to ask for a pause."""
    sent, apart_since = 0, None
    for index, (frame, apart) in enumerate(zip(frames, _hands_wide_apart(frames), strict=True)):
        now = frame["time"]
        if apart:
            apart_since = now if apart_since is None else apart_since
            if now - apart_since >= PAUSE_SECONDS:
                return
            continue
        apart_since = None
        is_signing = any(each["hands"] for each in frames[max(sent - 1, 0) : index + 1])
        if not sent or now - frames[sent - 1]["time"] >= (SIGNING_BATCH_SECONDS if is_signing else BATCH_SECONDS):
            for first in range(sent, index + 1, LARGEST_BATCH):
                yield now, frames[first : min(first + LARGEST_BATCH, index + 1)]
            sent = index + 1


def _hands_wide_apart(frames: list[WireFrame]) -> Iterator[bool]:
    """The pause gesture, in which the page holds frames back."""
    stance = None  # the shoulders' place down the picture, and their distance
    for frame in frames:
        if frame.get("pose"):
            left, right = np.reshape(frame["pose"], (-1, 3))[SHOULDERS, :2] * [frame["aspect"], 1]
            seen = np.array([(left[1] + right[1]) / 2, np.linalg.norm(left - right)])
            stance = seen if stance is None else stance + STEADYING * (seen - stance)
        if stance is None or len(frame["hands"]) < 2:
            yield False
            continue
        (x, y), (other_x, other_y) = (hand["points"][3 * MIDDLE_KNUCKLE :][:2] for hand in frame["hands"])
        scale = SHOULDER_WIDTH / stance[1]
        wide = abs(x - other_x) * frame["aspect"] * scale > APART
        yield wide and (stance[0] - max(y, other_y)) * scale > LOWEST_RAISED
