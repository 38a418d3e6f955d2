"""The signer's pose in one picture."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from holosign.motion.clip import Floats
from holosign.sensors.tracker.networks import detect, network
from holosign.sensors.tracker.regions import UP, Pixels, Region, distance

_BUNDLE = "pose_full.task"
_ANCHORS = ((8, 2), (16, 2), (32, 6))
# A hand in close-up scores up to about 0.65 as a face, and a real face 0.9 or more.
_REAL_FACE = 0.72
_PRESENT = 0.5

# MediaPipe's pose landmarks, left then right. It gives two more after its 33, to say where to look next.
SHOULDERS, WRISTS, LITTLE_FINGERS, INDEX_FINGERS = (11, 12), (15, 16), (17, 18), (19, 20)
_POINTS, _HIPS, _TOP = 33, 33, 34


@dataclass(frozen=True, eq=False)
class Pose:
    points: Floats
    """(33, 3), in pixels."""
    visibility: Floats
    next_region: Region

    @property
    def shoulder_width(self) -> float:
        return distance(self.points[SHOULDERS[0]], self.points[SHOULDERS[1]])

    @property
    def signing_space(self) -> Region:
        return Region(self.points[SHOULDERS, :2].mean(0), 3.2 * max(self.shoulder_width, 1), UP)


def find_pose(pixels: Pixels) -> Pose | None:
    """The pose of the person nearest the camera, whom we take for the signer."""
    faces = detect(network(_BUNDLE, "pose_detector", -1.0), _ANCHORS, pixels, Region.whole(pixels), _REAL_FACE)
    if not faces:
        return None
    hips, top = max(faces, key=lambda face: face.size * face.score).keypoints[:2]
    return pose_in(pixels, _body_region(hips, top))


def pose_in(pixels: Pixels, region: Region) -> Pose | None:
    landmarker = network(_BUNDLE, "pose_landmarks_detector")
    values, presence, *_ = landmarker.look(pixels, region, repeat_edges=True)
    if presence[0] < _PRESENT:
        return None
    values = values.reshape(-1, 5)
    shares = values[:, :3] / landmarker.side
    points = np.column_stack([region.to_picture(shares[:, :2]), shares[:, 2] * region.size])
    return Pose(points[:_POINTS], expit(values[:_POINTS, 3]), _body_region(points[_HIPS, :2], points[_TOP, :2]))


def _body_region(hips: Floats, top: Floats) -> Region:
    return Region.facing(hips, 2.5 * distance(hips, top), top - hips)
