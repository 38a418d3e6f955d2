"""The joints of a hand, and measures of it that hold wherever it is."""

import numpy as np

from holosign.motion.clip import Floats

WRIST = 0
FINGERS = {
    "thumb": (1, 2, 3, 4),
    "index": (5, 6, 7, 8),
    "middle": (9, 10, 11, 12),
    "ring": (13, 14, 15, 16),
    "little": (17, 18, 19, 20),
}
KNUCKLES = [5, 9, 13, 17]
PALM = [WRIST, *KNUCKLES]
TIPS = [4, 8, 12, 16, 20]
# PARENTS[j - 1] is the joint that joint j hangs from.
PARENTS = [0, 1, 2, 3, 0, 5, 6, 7, 0, 9, 10, 11, 0, 13, 14, 15, 0, 17, 18, 19]

# An adult's mean distance from wrist to knuckles, in metres.
PALM_SIZE = 0.088


def unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9))


def palm_sizes(hands: Floats) -> Floats:
    """(..., 21, 3) to (...): the mean distance from wrist to knuckles."""
    return np.asarray(np.linalg.norm(hands[..., KNUCKLES, :] - hands[..., :1, :], axis=-1).mean(-1))


def palm_centres(hands: Floats) -> Floats:
    """(..., 21, 3) to (..., 3)."""
    return np.asarray(hands[..., PALM, :].mean(-2))


def palm_frames(hands: Floats) -> Floats:
    """(..., left and right, 21, 3) to rotation matrices (..., 2, 3, 3).

    Column y runs from wrist to middle knuckle and z out of the palm, so that either hand held
    with fingers up and palm forward gives the identity.
    """
    along = unit(hands[..., 9, :] - hands[..., WRIST, :])
    across = (hands[..., 5, :] - hands[..., 17, :]) * np.array([[-1], [1]], hands.dtype)
    facing = unit(np.cross(across, along))
    return np.stack([np.cross(along, facing), along, facing], -1)
