from itertools import combinations

import numpy as np
import pytest

from holosign.motion.kinematics import LIMITS, hand_joints
from holosign.notation.handshapes import HANDSHAPES, shape_angles


def joints(name):
    return hand_joints(shape_angles(HANDSHAPES[name]))


@pytest.mark.parametrize("name", HANDSHAPES)
def test_joints_stay_within_their_limits(name):
    angles = shape_angles(HANDSHAPES[name])
    assert ((LIMITS[..., 0] - 1e-9 <= angles) & (angles <= LIMITS[..., 1] + 1e-9)).all()


@pytest.mark.parametrize(("name", "tip"), [("F", 8), ("pinch", 8), ("D", 12), ("8", 12), ("7", 16), ("6", 20)])
def test_the_thumb_touches_the_right_fingertip(name, tip):
    hand = joints(name)
    distances = {other: np.linalg.norm(hand[4] - hand[other]) for other in (8, 12, 16, 20)}
    assert min(distances, key=distances.get) == tip
    assert 0.008 < distances[tip] < 0.02


def test_the_thumb_moves_along_the_fist_from_a_to_m():
    across = [joints(name)[4, 0] for name in "ATNM"]
    assert across == sorted(across, reverse=True)


def test_r_crosses_the_fingers_that_u_joins_and_v_parts():
    crossed, joined, parted = (joints(name)[8, 0] - joints(name)[12, 0] for name in "RUV")
    assert crossed < 0 < joined < 0.022 < 0.045 < parted


def test_different_shapes_look_different():
    for first, second in combinations(set(HANDSHAPES.values()), 2):
        apart = hand_joints(shape_angles(first)) - hand_joints(shape_angles(second))
        assert np.linalg.norm(apart, axis=-1).max() > 0.01, (first, second)
