"""Hands in WebXR's units and axes, written from its specification and not from the adapter."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial.transform import Rotation

from holosign.motion.clip import SIDES
from holosign.motion.grip import grips_from_hands

EYES, NECK = np.array([0, 0.228, 0.09]), np.array([0, 0.15, 0])
TURNED_ROUND = Rotation.from_euler("y", np.pi)


@dataclass(frozen=True)
class Stance:
    """Where the signer's shoulders are in the room, and how far they are turned from facing -z."""

    place: tuple[float, float, float] = (0.0, 1.372, 0.09)
    heading: float = 0.0

    @property
    def turn(self):
        return Rotation.from_euler("y", self.heading) * TURNED_ROUND

    def in_room(self, points):
        return self.turn.apply(np.array(points)) + self.place


def _pose(position, rotation):
    return {"position": position.tolist(), "wxyz": rotation.as_quat(scalar_first=True).tolist()}


def webxr_joints(joints):
    """The 25 joints, with each finger's metacarpal between the wrist and its knuckle."""
    return np.insert(joints, [5, 9, 13, 17], 0.6 * joints[0] + 0.4 * joints[[5, 9, 13, 17]], 0)


def headset_frame(hands, seconds, stance=Stance(), controllers=False, look=Rotation.identity()):  # noqa: B008
    """One frame of `hands` (left and right, 21, 3), with the head turned by `look` about the neck."""
    head = _pose(stance.in_room(NECK + look.apply(EYES - NECK)), stance.turn * look * TURNED_ROUND)
    frame = {"time": float(seconds), "head": head}
    positions, rotations = grips_from_hands(hands.astype(float))
    for side in np.flatnonzero(np.isfinite(hands[:, 0, 0])):
        if controllers:
            grip = _pose(stance.in_room(positions[side]), stance.turn * Rotation.from_matrix(rotations[side]))
            frame[SIDES[side]] = {"grip": grip, "buttons": [0, 0, 0, 0]}
        else:
            frame[SIDES[side]] = {"joints": stance.in_room(webxr_joints(hands[side])).tolist()}
    return frame


def headset_frames(clip, stance=Stance(), controllers=False):
    frames = zip(clip.times, clip.hands, strict=True)
    return [headset_frame(hands, 512 + time, stance, controllers) for time, hands in frames]
