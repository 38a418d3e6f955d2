"""Measures of what must hold for any fit, whatever the clip."""

import numpy as np

from holosign.avatar.contacts import body_gaps, hand_gaps
from holosign.avatar.rig import frames_along, wrist_angles
from holosign.motion.hand import unit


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
