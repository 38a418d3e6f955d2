from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose
from scipy.spatial.transform import Rotation

from holosign.errors import HolosignError
from holosign.motion.clip import LEFT, RIGHT, Clip, Observed
from holosign.motion.device_channels import bone_rotations, controller_values, leap_values
from holosign.motion.hand import FINGERS, palm_centres, unit
from tests.devices.motions import FIST, OPEN, POINTING, both, hand, motions, still


@given(motions(gaps=False))
def test_each_bone_rotation_points_along_its_bone(motion):
    bones = unit(np.diff(motion.hands[:, :, list(FINGERS.values())], axis=-2))
    rotations = Rotation.from_quat(bone_rotations(motion.hands)[:, :, 1:].reshape(-1, 4))
    assert_allclose(rotations.apply([0, 1, 0]), bones.reshape(-1, 3), atol=1e-4)


def test_the_134_values_of_a_bent_finger():
    clip = still(both(right=hand(RIGHT, (0, 0.5, 0, 0, 0), wrist=(-0.1, 0, 0.3))))
    left, right = leap_values(clip).reshape(2, 67)
    assert np.isnan(left).all()
    assert_allclose(right[:3], palm_centres(clip.hands)[0, RIGHT])
    turns = Rotation.from_quat(right[3:].reshape(16, 4)).as_rotvec()
    assert_allclose(turns[4:7], [[0.7, 0, 0], [1.4, 0, 0], [2.1, 0, 0]], atol=1e-4)
    assert_allclose(turns[[0, *range(7, 16)]], 0, atol=1e-4)


def test_quaternions_do_not_jump_when_a_hand_turns_full_circle():
    hands = np.array([both(right=hand(RIGHT, turn=(0, angle, 0))) for angle in np.linspace(0, 2 * np.pi, 60)])
    hands[30] = np.nan
    clip = Clip(np.arange(60), hands)
    for values in (leap_values(clip)[:, 67:], controller_values(clip)[:, 11:]):
        assert abs(np.diff(np.delete(values, 30, 0), axis=0)).max() < 0.15


def test_the_134_values_need_fingers():
    with pytest.raises(HolosignError, match="no fingers"):
        leap_values(replace(still(both(hand(LEFT))), observed=Observed(fingers=False)))


@pytest.mark.parametrize(("curls", "buttons"), [(OPEN, [0, 0, 0, 0]), (FIST, [1, 1, 1, 1]), (POINTING, [0, 0, 1, 1])])
def test_fingers_work_the_buttons(curls, buttons):
    assert_allclose(controller_values(still(both(hand(LEFT, curls))))[0, :4], buttons, atol=0.01)


def test_the_22_values_are_in_unitys_axes():
    hanging = Rotation.from_euler("x", -25, degrees=True) * Rotation.from_euler("xy", [180, -90], degrees=True)
    clip = still(both(right=hand(RIGHT, wrist=(-0.25, -0.5, 0.3), turn=hanging.as_rotvec())))
    values = controller_values(clip)[0]
    assert np.isnan(values[:11]).all()
    assert_allclose(values[15:18], [0.22, -0.79, 0.24], atol=0.01)
    assert_allclose(values[18:], [1, 0, 0, 0], atol=1e-4)
