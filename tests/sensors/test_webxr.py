import numpy as np
import pytest
from numpy.testing import assert_allclose
from pydantic import ValidationError
from scipy.spatial.transform import Rotation

from holosign.motion.body import NOMINAL_BODY, BodyPoint
from holosign.motion.clip import LEFT, RIGHT, Observed
from holosign.motion.hand import palm_frames
from holosign.sensors.webxr import HeadsetFrame, HeadsetStream
from tests.devices.headset_frames import Stance, headset_frame
from tests.devices.motions import both, hand

HANDS = both(hand(LEFT, wrist=(0.15, -0.2, 0.35)), hand(RIGHT, wrist=(-0.1, 0, 0.35)))
TIMES = np.arange(300) / 30


def clip_of(frames):
    return HeadsetStream().push(HeadsetFrame(**frame) for frame in frames)


def test_looking_down_at_the_hands_moves_the_face_and_not_the_hands():
    clip = clip_of(headset_frame(HANDS, t, look=Rotation.from_euler("x", t * np.pi / 2)) for t in TIMES[:31])
    assert_allclose(clip.hands[-1], HANDS, atol=1e-5)
    assert_allclose(clip.body[0, : BodyPoint.LEFT_ELBOW], NOMINAL_BODY[: BodyPoint.LEFT_ELBOW], atol=1e-5)
    assert clip.body[-1, BodyPoint.NOSE, 1] < 0.05


def test_a_headshake_hardly_moves_the_hands():
    clip = clip_of(headset_frame(HANDS, t, look=Rotation.from_euler("y", 0.4 * np.sin(12 * t))) for t in TIMES[:60])
    assert abs(clip.hands - HANDS).max() < 0.015


def test_the_body_follows_a_signer_who_turns_round_and_walks_off():
    stances = (Stance((min(t, 1) * 2, 1.4, 0), min(t, 1) * 4) for t in TIMES)
    clip = clip_of(headset_frame(HANDS, t, stance) for t, stance in zip(TIMES, stances, strict=True))
    assert_allclose(clip.hands[-1], HANDS, atol=0.01)


def test_a_grip_with_the_thumbs_up_is_a_handshake():
    """By WebXR's definition: the handle's -z points up, and the arm lies along +y."""
    grip = {"position": [0, 1.2, -0.4], "wxyz": [np.sqrt(0.5), np.sqrt(0.5), 0, 0]}
    held = {"grip": grip, "buttons": [1, 0, 0.5, 1]}
    clip = clip_of([{**headset_frame(both(), 0), "left": held, "right": held}])
    palms = palm_frames(clip.hands)[0]
    assert_allclose(palms[:, :, 2], [[-1, 0, 0], [1, 0, 0]], atol=1e-5)
    assert (palms[:, 2, 1] > 0.85).all()
    assert (clip.hands[0, :, 5, 1] > clip.hands[0, :, 17, 1]).all()
    assert clip.buttons.tolist() == [[[1, 0, 0.5, 1]] * 2]


def test_what_is_observed_follows_the_input():
    stream = HeadsetStream()
    with_hands, with_controllers = headset_frame(HANDS, 0), headset_frame(HANDS, 0.1, controllers=True)
    mixed = {**with_hands, "time": 0.3, "left": with_controllers["left"]}
    frames = [with_hands, with_controllers, headset_frame(both(), 0.2), mixed, headset_frame(HANDS, 0.4)]
    clips = [stream.push([HeadsetFrame(**frame)]) for frame in frames]
    assert [clip.observed for clip in clips] == [Observed(fingers=seen) for seen in (True, False, False, False, True)]
    assert np.isnan(clips[3].hands[0, RIGHT, 8]).all()


@pytest.mark.parametrize(
    "spoil",
    [
        lambda f: f.pop("head"),
        lambda f: f["head"].update(wxyz=[0, 0, 0, 0]),
        lambda f: f["left"]["joints"].pop(),
        lambda f: f["left"]["joints"][3].__setitem__(0, None),
        lambda f: f.update(time=float("inf")),
        lambda f: f.update(right={"grip": f["head"], "buttons": [0, 0, 7, 0]}),
    ],
)
def test_malformed_frames_are_refused(spoil):
    frame = headset_frame(HANDS, 0)
    spoil(frame)
    with pytest.raises(ValidationError):
        HeadsetFrame(**frame)
