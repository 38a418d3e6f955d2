"""Tracking a photo."""

from holosign.sensors.picture import PictureLandmarks
from holosign.sensors.tracker.bystanders import Bystanders
from holosign.sensors.tracker.hands import Hand
from holosign.sensors.tracker.pose import find_pose
from holosign.sensors.tracker.regions import Pixels, Region
from holosign.sensors.tracker.search import is_imagined, more_hands
from holosign.sensors.tracker.sightings import Record, Sighting

# One picture is all there is, so a badly framed hand gets more looks than in a video.
_LOOKS = 3


def track_still(pixels: Pixels, place: Region | None = None) -> PictureLandmarks:
    """One person's landmarks, or the hands of a close-up. `find_pose` says whose."""
    pose, bystanders = find_pose(pixels, place), Bystanders()

    def is_anothers(hand: Hand) -> bool:
        return pose is not None and bystanders.own(hand, pose, pixels, 0.0)

    hands = more_hands(pixels, pose, [], is_anothers, _LOOKS) if pose else []
    if not place and (pose is None or not hands or is_imagined(pose, hands)):
        hands = more_hands(pixels, None, [], is_anothers, _LOOKS)
        if pose and is_imagined(pose, hands):
            pose = None
        hands = [hand for hand in hands if not is_anothers(hand)]
    record = Record()
    record.add(Sighting(0.0, pixels, hands, pose))
    return record.landmarks()
