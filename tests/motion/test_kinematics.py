import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.spatial.transform import Rotation

from holosign.motion.clip import LEFT, RIGHT
from holosign.motion.hand import PALM_SIZE, PARENTS, palm_frames, palm_sizes
from holosign.motion.kinematics import LIMITS, hand_angles, hand_joints, own_joints, placed

angles = arrays(float, (5, 4), elements=st.floats(0, 1)).map(lambda s: LIMITS[..., 0] + s * np.ptp(LIMITS, axis=-1))


def bone_lengths(joints):
    return np.linalg.norm(joints[1:] - joints[PARENTS], axis=-1)


@given(angles)
def test_angles_come_back_from_joints(angles):
    np.testing.assert_allclose(hand_angles(hand_joints(angles)), angles, atol=1e-6)


@given(angles)
def test_bones_keep_their_length(angles):
    np.testing.assert_allclose(bone_lengths(hand_joints(angles)), bone_lengths(hand_joints(np.zeros((5, 4)))))


def test_the_palm_is_of_average_size():
    assert palm_sizes(hand_joints(np.zeros((5, 4)))) == pytest.approx(PALM_SIZE, abs=0.001)


def test_leading_axes_are_independent():
    many = np.random.default_rng(0).uniform(LIMITS[..., 0], LIMITS[..., 1], (3, 2, 5, 4))
    np.testing.assert_allclose(hand_joints(many)[2, 1], hand_joints(many[2, 1]))
    np.testing.assert_allclose(hand_angles(hand_joints(many)), many, atol=1e-6)


@given(angles, st.integers(0, 1000))
def test_either_hand_can_be_placed_and_read_back(angles, seed):
    joints, frame = hand_joints(angles), Rotation.random(rng=seed).as_matrix()
    hands = np.stack([placed(joints, frame, np.array([0.1, 0.2, 0.3]), side) for side in (LEFT, RIGHT)])
    np.testing.assert_allclose(palm_frames(hands), [frame, frame], atol=1e-6)
    np.testing.assert_allclose(own_joints(hands), [joints, joints], atol=0.001)
