"""Tracking a video.

Following a hand from frame to frame is cheap, and finding one is not. So a search runs only a few
times a second and just after a loss, and a hand that it finds is followed backwards too.
"""

from collections import deque
from collections.abc import Iterable

from holosign.sensors.picture import PictureLandmarks
from holosign.sensors.tracker.hands import Hand, hand_in
from holosign.sensors.tracker.pose import Pose, find_pose, pose_in
from holosign.sensors.tracker.regions import Pixels
from holosign.sensors.tracker.search import is_imagined, more_hands
from holosign.sensors.tracker.sightings import Record, Sighting

_SEARCH_SECONDS = 0.19
_REMEMBERED_FRAMES = 10


def track_frames(frames: Iterable[tuple[float, Pixels]]) -> PictureLandmarks:
    """The signer's landmarks in upright RGB pictures, given with their times."""
    record = Record()
    recent: deque[Sighting] = deque()
    pose, searched = None, -_SEARCH_SECONDS
    for time, pixels in frames:
        before = recent[-1].hands if recent else []
        now = Sighting(time, pixels, _followed(before, pixels))
        if len(now.hands) < len(before) or time - searched >= _SEARCH_SECONDS:
            pose, searched = _search(now, pose, recent), time
        recent.append(now)
        if len(recent) > _REMEMBERED_FRAMES:
            record.add(recent.popleft())
    for sighting in recent:
        record.add(sighting)
    return record.landmarks()


def _followed(before: list[Hand], pixels: Pixels) -> list[Hand]:
    found = [hand for last in before if (hand := hand_in(pixels, last.region))]
    if len(found) == 2 and found[0].is_among(found[1:]):
        return [max(found, key=lambda hand: hand.presence)]
    return found


def _search(now: Sighting, last_pose: Pose | None, recent: deque[Sighting]) -> Pose | None:
    """Add the pose and any missing hand to a sighting, and that hand to the recent ones."""
    pose = (last_pose and pose_in(now.pixels, last_pose.next_region)) or find_pose(now.pixels)
    if pose and is_imagined(pose, now.hands):
        pose = None
    if len(now.hands) < 2:
        for hand in more_hands(now.pixels, pose, now.hands):
            now.hands.append(hand)
            _follow_back(hand, recent)
    now.pose = pose
    return pose


def _follow_back(hand: Hand, recent: deque[Sighting]) -> None:
    for sighting in reversed(recent):
        if len(sighting.hands) == 2:
            return
        earlier = hand_in(sighting.pixels, hand.region)
        if earlier is None or earlier.is_among(sighting.hands):
            return
        sighting.hands.append(earlier)
        hand = earlier
