"""The head's pose and the brows' height in one picture. The browser's are measured alike, in webcam/face.ts."""

from dataclasses import dataclass

import numpy as np

from holosign.motion.clip import Floats
from holosign.motion.hand import unit
from holosign.sensors.tracker.networks import network
from holosign.sensors.tracker.pose import EARS, MOUTH, NOSE, Pose
from holosign.sensors.tracker.regions import Pixels, Region, distance

# Points of MediaPipe's face mesh. None but the brows' moves with the expression.
_LEFT_EYE, _RIGHT_EYE = [263, 362], [33, 133]
_FOREHEAD, _NOSE_BASE = [10, 151], [2, 98, 327]
_INNER_BROWS = [55, 65, 66, 107, 285, 295, 296, 336]
# The top of the forehead, the chin, and the cheeks at the ears.
_OUTLINE = [10, 152, 234, 454]


@dataclass(frozen=True, eq=False)
class Face:
    measurement: Floats
    """As `sensors.face.FACE_VALUES` describes it."""
    next_region: Region


def find_face(pixels: Pixels, pose: Pose, last: Face | None) -> Face | None:
    """The face of the person with this pose, followed from the last picture's if that is still theirs."""
    nose, (left, right) = pose.points[NOSE, :2], pose.points[EARS, :2]
    if last is None or distance(last.next_region.centre, nose) > last.next_region.size / 2:
        size = max(2 * distance(left, right), 6 * distance(nose, pose.points[MOUTH, :].mean(0)))
        last = _face_in(pixels, _level_with(left - right, nose, size))
    return last and _face_in(pixels, last.next_region)


def _face_in(pixels: Pixels, region: Region) -> Face | None:
    landmarker = network("face_mesh")
    values, presence = landmarker.infer(pixels, region, repeat_edges=False)
    if presence.item() < 0:
        return None
    shares = values.reshape(-1, 3) / landmarker.side
    mesh = np.column_stack([region.to_picture(shares[:, :2]), shares[:, 2] * region.size])
    left, right = mesh[_LEFT_EYE].mean(0), mesh[_RIGHT_EYE].mean(0)
    across, rise = unit(left - right), mesh[_FOREHEAD].mean(0) - mesh[_NOSE_BASE].mean(0)
    up = unit(rise - (rise @ across) * across)
    brows = (mesh[_INNER_BROWS].mean(0) - (left + right) / 2) @ up / np.linalg.norm(left - right)
    measurement = np.array([np.arcsin(-up[2]), np.arcsin(across[2]), np.arctan2(-across[1], across[0]), brows])
    top, chin, *cheeks = outline = mesh[_OUTLINE, :2]
    return Face(measurement, _level_with(across, outline.mean(0), 1.5 * max(distance(top, chin), distance(*cheeks))))


def _level_with(across: Floats, centre: Floats, size: float) -> Region:
    return Region.facing(centre, size, np.array([across[1], -across[0]]))
