from dataclasses import replace

import numpy as np
import pytest

from holosign.errors import HolosignError
from holosign.motion.clip import TRACKS, Clip, Observed, concatenate
from holosign.motion.transforms import mirror, resample


def random_clip(frames=10):
    rng = np.random.default_rng(0)
    tracks = {name: rng.normal(size=(frames, *shape)) for name, shape in TRACKS.items()}
    return Clip(np.arange(frames) / 10, dominant="right", **tracks)


def test_mirroring_changes_every_track_and_twice_changes_none():
    clip = random_clip()
    assert mirror(clip).dominant == "left"
    for name, track in clip.tracks().items():
        assert not np.array_equal(mirror(clip).tracks()[name], track)
        np.testing.assert_array_equal(mirror(mirror(clip)).tracks()[name], track)


def test_resampling_bridges_only_short_gaps():
    clip = random_clip()
    clip.hands[2, 0] = clip.hands[2:8, 1] = np.nan
    even = resample(clip, clip.times, max_gap=0.25)
    np.testing.assert_allclose(even.hands[2, 0], clip.hands[[1, 3], 0].mean(0), atol=1e-6)
    assert even.seen[:, 1].tolist() == [True] * 3 + [False] * 4 + [True] * 3


def test_joined_pieces_claim_only_what_all_observed():
    clip = random_clip()
    joined = concatenate([replace(clip[:4], body=None, observed=Observed(location=False)), clip[4:]])
    assert joined.observed == Observed(location=False)
    assert np.isnan(joined.body[:, 0, 0]).tolist() == [True] * 4 + [False] * 6


@pytest.mark.parametrize(
    "change", [{"times": np.zeros(10)}, {"times": np.full(10, np.nan)}, {"hands": np.zeros((10, 63))}]
)
def test_a_malformed_clip_is_refused(change):
    with pytest.raises(HolosignError):
        replace(random_clip(), **change)
