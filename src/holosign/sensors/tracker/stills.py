"""Tracking a photo."""

from holosign.sensors.picture import PictureLandmarks
from holosign.sensors.tracker.pose import find_pose
from holosign.sensors.tracker.regions import Pixels
from holosign.sensors.tracker.search import is_imagined, more_hands
from holosign.sensors.tracker.sightings import Record, Sighting

# One picture is all there is, so a badly framed hand gets more looks than in a video.
_LOOKS = 3


def track_still(pixels: Pixels) -> PictureLandmarks:
    pose = find_pose(pixels)
    hands = more_hands(pixels, pose, [], _LOOKS) if pose else []
    if pose is None or not hands or is_imagined(pose, hands):
        hands = more_hands(pixels, None, [], _LOOKS)
        if pose and is_imagined(pose, hands):
            pose = None
    record = Record()
    record.add(Sighting(0.0, pixels, hands, pose))
    return record.landmarks()
