from dataclasses import replace

import numpy as np
import pytest

from holosign.courses.flags import lost_hands
from tests.courses.samples import recording
from tests.devices.motions import both, hand, still


def without(clip, side, start, end):
    hands = clip.hands.copy()
    hands[(clip.times > start) & (clip.times < end), side] = np.nan
    return replace(clip, hands=hands)


TWO_HANDS = still(both(hand(0), hand(1)), seconds=3)


def test_hands_that_rest_out_of_view_or_flicker_are_not_lost():
    assert lost_hands(recording("meet")) is None
    assert lost_hands(without(TWO_HANDS, 0, 1, 1.2)) is None
    assert lost_hands(without(TWO_HANDS, 0, 0.1, 2.9)) is None


@pytest.mark.parametrize("side", [0, 1])
def test_a_signing_hand_that_vanishes_is(side):
    assert lost_hands(without(TWO_HANDS, side, 1, 1.6)) == pytest.approx(1)


def test_so_is_an_only_hand_that_is_hardly_seen():
    assert lost_hands(without(without(TWO_HANDS, 0, -1, 4), 1, 0.1, 2.9)) == pytest.approx(0.1)
