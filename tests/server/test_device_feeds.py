import numpy as np
import pytest

from holosign.motion.clip import RIGHT, Clip
from holosign.server.watcher import Watcher
from holosign.server.wire import Frames
from tests.devices.headset_frames import headset_frames
from tests.devices.leap_frames import leap_frames
from tests.devices.motions import both, from_rest, hand

TIMES = np.arange(20) / 30
WAVE = from_rest(Clip(TIMES, np.array([both(right=hand(RIGHT, wrist=(-0.4 * t, 0.1, 0.3))) for t in TIMES])))
MALFORMED = [None, "frame", [], {"time": 1, "timestamp": 1, "hands": [{}], "head": {}}]


@pytest.mark.parametrize(
    ("feed", "frames"),
    [
        ("leap", leap_frames(WAVE)),
        ("headset", headset_frames(WAVE)),
        ("headset", headset_frames(WAVE, controllers=True)),
    ],
    ids=["leap", "hands", "controllers"],
)
def test_malformed_frames_are_counted_and_do_not_break_a_sign(feed, frames):
    watcher = Watcher()
    pieces = [frames[:20], MALFORMED, [*MALFORMED, *frames[20:]]]
    assert [watcher.watch(Frames(type="frames", feed=feed, frames=piece)) for piece in pieces] == [0, 4, 4]
    watcher.close()
    attempt = watcher.next_attempt(None)
    assert attempt.duration > TIMES[-1]
    assert np.allclose(np.diff(attempt.times), 1 / 30, atol=1e-5)
    assert watcher.next_attempt(None) is None
