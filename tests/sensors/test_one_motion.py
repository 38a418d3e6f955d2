"""One motion, expressed in each sensor's units and axes, gives the same clip."""

from dataclasses import replace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.spatial.transform import Rotation

from holosign.motion.clip import Observed, concatenate
from holosign.motion.device_channels import controller_values, leap_values
from holosign.motion.hand import PALM, palm_frames
from holosign.motion.rotations import to_matrices
from holosign.sensors.leap import LeapFrame, LeapStream
from holosign.sensors.unity_controllers import clip_from_controllers
from holosign.sensors.webxr import HeadsetFrame, HeadsetStream
from tests.devices.headset_frames import Stance, headset_frames
from tests.devices.leap_frames import leap_frames
from tests.devices.motions import motions

metres = st.floats(-4, 4)
angles = st.floats(-np.pi, np.pi)
stances = st.builds(Stance, st.tuples(metres, metres, metres), angles)
mounts = st.sampled_from(["desk", "head"])


def by_leap(motion, mount):
    return LeapStream().push(LeapFrame(**frame, mount=mount) for frame in leap_frames(motion, mount))


def by_headset(motion, stance, controllers=False):
    return HeadsetStream().push(HeadsetFrame(**frame) for frame in headset_frames(motion, stance, controllers))


def assert_same_palms(clip, motion):
    assert_allclose(clip.hands[:, :, 0], motion.hands[:, :, 0], atol=1e-4)
    assert_allclose(palm_frames(clip.hands), palm_frames(motion.hands), atol=1e-3)
    assert np.isnan(np.delete(clip.hands, PALM, 2)).all()


@given(motions(), mounts, stances)
def test_leap_and_tracked_hands_give_the_motion(motion, mount, stance):
    leap, headset = by_leap(motion, mount), by_headset(motion, stance)
    for clip in (leap, headset):
        assert_allclose(clip.times, motion.times, atol=1e-6)
        assert_allclose(clip.hands, motion.hands, atol=1e-5)
    assert leap.observed == Observed(location=False)
    assert headset.observed == Observed()


@given(motions(), mounts, stances)
def test_the_papers_values_do_not_depend_on_the_sensor(motion, mount, stance):
    assert_allclose(leap_values(by_leap(motion, mount)), leap_values(by_headset(motion, stance)), atol=1e-3)


@given(motions(gaps=False), stances)
def test_live_controllers_give_the_palms(motion, stance):
    clip = by_headset(motion, stance, controllers=True)
    assert clip.observed == Observed(fingers=False)
    assert_same_palms(clip, motion)
    assert_allclose(to_matrices(clip.wrists_wxyz), palm_frames(motion.hands), atol=1e-3)


@given(motions())
def test_unity_controllers_give_the_palms(motion):
    assert_same_palms(clip_from_controllers(motion.times, controller_values(motion), from_head=True), motion)


@given(motions(gaps=False), angles, st.tuples(metres, metres, metres))
def test_controllers_without_a_head_give_one_clip_wherever_the_signer_stands(motion, heading, place):
    values = controller_values(motion).reshape(-1, 11).astype(float)
    turn, moved = Rotation.from_euler("y", heading), values.copy()
    moved[:, 4:7] = turn.apply(values[:, 4:7]) + place
    moved[:, 7:] = (turn * Rotation.from_quat(values[:, 7:], scalar_first=True)).as_quat(scalar_first=True)
    here, there = (clip_from_controllers(motion.times, each.reshape(-1, 22)) for each in (values, moved))
    assert_allclose(there.hands, here.hands, atol=1e-4)
    assert there.observed == Observed(fingers=False, location=False)


@given(motions(), stances, st.integers(0, 12))
def test_a_stream_gives_one_clip_however_it_is_cut(motion, stance, cut):
    turning = [
        HeadsetFrame(**headset_frames(motion, replace(stance, heading=index / 10))[index])
        for index in range(len(motion))
    ]
    leap = [LeapFrame(**frame) for frame in leap_frames(motion)]
    for start, frames in ((HeadsetStream, turning), (LeapStream, leap)):
        stream, whole = start(), start().push(frames)
        joined = concatenate([stream.push(frames[:cut]), stream.push(frames[cut:])])
        assert_allclose(joined.times, whole.times)
        assert_allclose(joined.hands, whole.hands, atol=1e-6)
