"""One hand in one picture, and the regions in which to look for it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from holosign.motion.clip import Floats
from holosign.motion.hand import WRIST, palm_sizes
from holosign.sensors.tracker.networks import detect, network
from holosign.sensors.tracker.pose import INDEX_FINGERS, LITTLE_FINGERS, WRISTS, Pose
from holosign.sensors.tracker.regions import Pixels, Region, distance

_ANCHORS = ((8, 2), (16, 6))
# The regions' proportions are those that the networks were trained on.
_PALM_AND_BASE_JOINTS = [0, 1, 2, 3, 5, 6, 9, 10, 13, 14, 17, 18]
_DEPTH_SCALE = 0.4

PRESENT = 0.5
_RETRY_PRESENCE = 0.15
_PALM_THRESHOLD = 0.4
# Two results whose joints lie closer than this many palms are one hand, found twice.
_SAME_HAND = 0.4


@dataclass(frozen=True, eq=False)
class Hand:
    points: Floats
    """(21, 3), in pixels."""
    presence: float
    rightness: float

    @property
    def wrist(self) -> Floats:
        return np.asarray(self.points[WRIST, :2])

    @cached_property
    def palm_size(self) -> float:
        return float(palm_sizes(self.points))

    @cached_property
    def region(self) -> Region:
        """The crop for the next frame, framed as the network's training crops were."""
        flat = self.points[:, :2]
        along = (flat[5] + 2 * flat[9] + flat[13]) / 4 - flat[WRIST]
        axes = Region.facing(flat[WRIST], 1, along).axes
        turned = flat[_PALM_AND_BASE_JOINTS] @ axes.T
        sides = np.ptp(turned, axis=0)
        return Region.facing((turned.min(0) + sides / 2) @ axes, 2 * sides.max(), along, lift=0.1 * sides[1])

    def lies_within(self, other: "Hand") -> bool:
        """Whether nearly all of its joints fall in the box around another's."""
        flat, margin = self.points[:, :2], 0.15 * other.palm_size
        start, end = other.points[:, :2].min(0) - margin, other.points[:, :2].max(0) + margin
        return bool(((flat >= start) & (flat <= end)).all(1).mean() > 0.8)

    def is_among(self, others: Iterable["Hand"]) -> bool:
        return any(
            np.linalg.norm((self.points - other.points)[:, :2], axis=1).mean()
            < _SAME_HAND * max(self.palm_size, other.palm_size)
            for other in others
        )


def hand_in(pixels: Pixels, region: Region, passes: int = 2) -> Hand | None:
    """The hand in a region. If it is badly framed, the network runs again on a better crop, up to `passes` times."""
    best = hand = _landmarked(pixels, region)
    for _ in range(passes - 1):
        if hand.presence < _RETRY_PRESENCE or (hand.presence >= PRESENT and _is_well_framed(region, hand)):
            break
        region = hand.region
        hand = _landmarked(pixels, region)
        if hand.presence > best.presence - 0.1:
            best = hand
    return best if best.presence >= PRESENT else None


def _landmarked(pixels: Pixels, region: Region) -> Hand:
    landmarker = network("hand_landmark")
    values, presence, rightness = landmarker.infer(pixels, region, repeat_edges=True)
    shares = values.reshape(21, 3) / landmarker.side
    points = np.column_stack([region.to_picture(shares[:, :2]), shares[:, 2] * region.size / _DEPTH_SCALE])
    return Hand(points, float(presence[0]), float(rightness[0]))


def _is_well_framed(region: Region, hand: Hand) -> bool:
    ideal = hand.region
    return bool(
        distance(region.centre, ideal.centre) < 0.15 * ideal.size
        and 0.75 < region.size / ideal.size < 1.4
        and region.up @ ideal.up > np.cos(np.radians(35))
    )


def palm_regions(pixels: Pixels, within: Region) -> Iterator[tuple[Floats, Region]]:
    """The wrist and the region of each hand that the palm detector sees, surest first."""
    for palm in detect(network("palm_detection"), _ANCHORS, pixels, within, _PALM_THRESHOLD)[:4]:
        wrist, _, middle_knuckle = palm.keypoints[:3]
        yield wrist, Region.facing(palm.centre, 2.6 * palm.size, middle_knuckle - wrist, lift=0.5 * palm.size)


def region_at_wrist(pixels: Pixels, pose: Pose, side: int) -> Region:
    """The crop at the pose's wrist, refined by MediaPipe's hand re-crop network."""
    wrist, index, little = (pose.points[pair[side], :2] for pair in (WRISTS, INDEX_FINGERS, LITTLE_FINGERS))
    knuckles = (2 * index + little) / 3
    reach = max(distance(wrist, knuckles), 0.2 * pose.shoulder_width)
    rough = Region.facing(knuckles, 5.4 * reach, knuckles - wrist, lift=0.2 * reach)
    framer = network("hand_recrop")
    [values] = framer.infer(pixels, rough, repeat_edges=True)
    centre, foot = rough.to_picture(values.reshape(2, 2) / framer.side)
    size = 2 * distance(centre, foot)
    return Region.facing(centre, size, centre - foot, lift=0.1 * size)
