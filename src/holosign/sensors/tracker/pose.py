"""People's poses in one picture."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from holosign.motion.clip import Floats
from holosign.sensors.tracker.networks import Detection, detect, network, sigmoid
from holosign.sensors.tracker.regions import UP, Pixels, Region, distance

_ANCHORS = ((8, 2), (16, 2), (32, 6))
# A hand in close-up scores up to about 0.65 as a face, and a real face 0.9 or more.
_FACE_THRESHOLD = 0.72
_PRESENT = 0.5

# MediaPipe's pose landmarks, left then right. It gives two more after its 33, to say where to look next.
SHOULDERS, WRISTS, LITTLE_FINGERS, INDEX_FINGERS = (11, 12), (15, 16), (17, 18), (19, 20)
NOSE, EARS, MOUTH, HIPS = 0, (7, 8), (9, 10), (23, 24)
_POINTS, _CENTRE, _TOP = 33, 33, 34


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
    def neck(self) -> Floats:
        return np.asarray(self.points[SHOULDERS, :2].mean(0))

    @property
    def signing_space(self) -> Region:
        return Region(self.neck, 3.2 * max(self.shoulder_width, 1), UP)

    def has_neck_at(self, point: Floats) -> bool:
        return distance(point, self.neck) < 0.4 * self.shoulder_width

    def is_same_person(self, other: "Pose") -> bool:
        return self.has_neck_at(other.neck) and other.has_neck_at(self.neck)


def find_pose(pixels: Pixels, place: Region | None = None) -> Pose | None:
    """The pose of the person nearest the camera, or of the one at a `place` in shares of the picture's longer side."""
    if place:
        return pose_in(pixels, place.scaled(max(pixels.shape)))
    faces = _faces(pixels, Region.whole(pixels))
    return _pose_of(pixels, max(faces, key=lambda face: face.size * face.score)) if faces else None


def poses_within(pixels: Pixels, region: Region, known: Sequence[Pose]) -> list[Pose]:
    """The people whose faces are in a region, other than the `known` ones."""
    people = list(known)
    for face in _faces(pixels, region):
        neck = face.keypoints[2]
        if not any(person.has_neck_at(neck) for person in people):
            pose = _pose_of(pixels, face)
            if pose and pose.has_neck_at(neck) and not any(map(pose.is_same_person, people)):
                people.append(pose)
    return people[len(known) :]


def _faces(pixels: Pixels, region: Region) -> list[Detection]:
    return detect(network("pose_detection", -1.0), _ANCHORS, pixels, region, _FACE_THRESHOLD)


def _pose_of(pixels: Pixels, face: Detection) -> Pose | None:
    return pose_in(pixels, _body_region(*face.keypoints[:2]))


def pose_in(pixels: Pixels, region: Region) -> Pose | None:
    landmarker = network("pose_landmark")
    values, presence = landmarker.infer(pixels, region, repeat_edges=True)
    if presence[0] < _PRESENT:
        return None
    values = values.reshape(-1, 5)
    shares = values[:, :3] / landmarker.side
    points = np.column_stack([region.to_picture(shares[:, :2]), shares[:, 2] * region.size])
    return Pose(points[:_POINTS], sigmoid(values[:_POINTS, 3]), _body_region(points[_CENTRE, :2], points[_TOP, :2]))


def _body_region(hips: Floats, top: Floats) -> Region:
    return Region.facing(hips, 2.5 * distance(hips, top), top - hips)
