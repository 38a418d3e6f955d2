"""Hands in a Leap Motion's units and axes, written from its documentation and not from the adapter."""

import numpy as np

from holosign.motion.clip import SIDES
from holosign.motion.hand import FINGERS, palm_centres, palm_frames


def _axes(vectors, mount):
    left, up, forward = np.moveaxis(vectors, -1, 0)
    # On a desk: +x right, +y up, +z toward the user. On the head: +x left, +y forward, +z down.
    return np.stack([-left, up, -forward] if mount == "desk" else [left, forward, -up], -1)


def leap_frame(hands, seconds, mount="desk"):
    """One protocol frame of `hands` (left and right, 21, 3), with the fields that every service sends."""
    device = [0, -0.28, 0.35] if mount == "desk" else [0, 0.23, 0.17]
    points, palms = _axes(hands - device, mount) * 1000, palm_frames(hands)
    frame = {"id": round(seconds * 1000), "timestamp": round(seconds * 1e6), "hands": [], "pointables": []}
    for side in np.flatnonzero(np.isfinite(hands).all((1, 2))).tolist():
        joints, hand_id = points[side].round(3).tolist(), 41 + side
        frame["hands"].append(
            {
                "id": hand_id,
                "type": SIDES[side],
                "wrist": joints[0],
                "palmPosition": palm_centres(points[side]).tolist(),
                "direction": _axes(palms[side, :, 1], mount).tolist(),
                "palmNormal": _axes(palms[side, :, 2], mount).tolist(),
            }
        )
        for kind, finger in enumerate(FINGERS.values()):
            names = ("mcpPosition", "pipPosition", "dipPosition", "btipPosition")
            positions = {name: joints[joint] for name, joint in zip(names, finger, strict=True)}
            frame["pointables"].append({"id": hand_id * 10 + kind, "handId": hand_id, "type": kind, **positions})
    frame["pointables"].reverse()  # the services keep no order
    return frame


def leap_frames(clip, mount="desk", start=20746.0):
    return [leap_frame(hands, start + time, mount) for time, hands in zip(clip.times, clip.hands, strict=True)]
