"""Measures of what must hold for any fit, whatever the clip."""

import numpy as np

from holosign.avatar.arms import WRIST_LIMITS
from holosign.avatar.contacts import body_gaps, hand_gaps
from holosign.avatar.rig import FOREARM, UPPER_ARM, frames_along, wrist_angles
from holosign.motion.hand import PARENTS, unit
from holosign.motion.kinematics import LIMITS

# Keeping a hand clear comes last, and turns its forearm a little.
WRIST_SLACK_DEGREES = 10


def wrist_degrees(pose):
    upper, lower = unit(pose.elbows - pose.shoulders), unit(pose.hands.wrists - pose.elbows)
    return np.degrees(wrist_angles(frames_along(lower, unit(np.cross(upper, lower))), pose.hands.palms))


def deepest_mm(pose):
    """How far a hand gets into the body, and into the other hand or forearm."""
    return -1000 * min(body_gaps(pose).min(), 0), -1000 * min(hand_gaps(pose).min(), 0)


def jitter_mm(joints):
    """The root mean square of the joints' third differences in the picture's plane, at 30 frames a second."""
    jerks = np.linalg.norm(np.diff(joints[..., :2], 3, axis=0), axis=-1)
    return 1000 * float(np.sqrt(np.nanmean(jerks**2)))


def longest_step_mm(pose):
    points = np.concatenate([pose.hands.joints(), pose.elbows[:, :, None]], 2)
    return 1000 * float(np.linalg.norm(np.diff(points, axis=0), axis=-1).max())


def assert_lawful(fitted, deepest=4):
    pose, hands = fitted.pose, fitted.pose.hands
    joints = hands.joints()
    assert np.isfinite(joints).all()
    np.testing.assert_allclose(np.linalg.norm(pose.elbows - pose.shoulders, axis=-1), UPPER_ARM, atol=1e-6)
    np.testing.assert_allclose(np.linalg.norm(hands.wrists - pose.elbows, axis=-1), FOREARM, atol=1e-6)
    assert np.ptp(np.linalg.norm(joints[:, :, 1:] - joints[:, :, PARENTS], axis=-1), axis=(0, 1)).max() < 1e-6
    # The browser is given rotations alone, which is enough only if no bone ever shifts within its parent.
    assert np.ptp(pose.local_frames()[1], axis=0).max() < 1e-6

    assert (hands.angles >= LIMITS[..., 0] - 1e-6).all()
    assert (hands.angles <= LIMITS[..., 1] + 1e-6).all()
    np.testing.assert_array_less(abs(wrist_degrees(pose)).max((0, 1)), np.degrees(WRIST_LIMITS) + WRIST_SLACK_DEGREES)
    np.testing.assert_array_less(deepest_mm(pose), deepest)
    np.testing.assert_allclose(joints[0], joints[-1], atol=0.01, err_msg="a loop would jump")
