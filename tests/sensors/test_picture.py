from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from holosign.motion.body import SHOULDER_WIDTH, BodyPoint
from holosign.motion.clip import concatenate
from holosign.motion.transforms import as_filmed, mirror
from holosign.sensors.picture import POSE_POINTS, PictureLandmarks, PictureStream, clip_from_picture
from tests.recognition.signs import written


def filmed(clip, aspect=4 / 3, zoom=1.0, shift=0.0, body=True):
    def in_picture(points):
        return points * zoom * [1 / aspect, -1, -1 / aspect] + [0.5 + shift, 0.5, 0]

    clip = as_filmed(clip)
    pose = np.full((len(clip), 33, 3), np.nan)
    pose[:, POSE_POINTS] = in_picture(clip.body)
    return PictureLandmarks(clip.times, in_picture(clip.hands), aspect, pose=pose if body else None)


@given(st.floats(0.5, 2), st.floats(0.4, 1.5), st.floats(-0.2, 0.2))
def test_the_picture_format_and_framing_change_nothing(aspect, zoom, shift):
    clip = clip_from_picture(filmed(written("knock"), aspect, zoom, shift))
    np.testing.assert_allclose(clip.hands, clip_from_picture(filmed(written("knock"))).hands, atol=1e-4)
    assert clip.body[0, BodyPoint.LEFT_SHOULDER, 0] == pytest.approx(SHOULDER_WIDTH / 2)


@given(st.sampled_from(["knock", "wave", "mother", "rise"]), st.booleans(), st.booleans(), st.integers(0, 99))
def test_hands_get_their_sides_whatever_the_order_of_detection(name, left_handed, body, seed):
    truth = mirror(written(name)) if left_handed else written(name)
    picture = filmed(truth, body=body)
    swapped = np.random.default_rng(seed).random((len(truth), 1, 1, 1)) < 0.5
    clip = clip_from_picture(replace(picture, hands=np.where(swapped, picture.hands[:, ::-1], picture.hands)))
    np.testing.assert_allclose(clip.hands, clip_from_picture(picture).hands, atol=1e-5)
    assert (clip.seen == truth.seen).all()
    assert clip.observed.location == body


def test_a_hand_that_is_reported_twice_is_one_hand():
    picture = filmed(written("wave"))
    assert clip_from_picture(replace(picture, hands=picture.hands[:, [1, 1]])).seen.any(0).tolist() == [False, True]


def test_a_live_stream_with_a_rare_pose_gives_the_same_hands():
    picture, stream = filmed(written("knock")), PictureStream()
    pieces = [
        stream.push(
            PictureLandmarks(picture.times[at], picture.hands[at], pose=picture.pose[at] if start % 12 == 0 else None)
        )
        for start in range(0, len(picture.times), 4)
        for at in [slice(start, start + 4)]
    ]
    np.testing.assert_allclose(concatenate(pieces).hands, clip_from_picture(picture).hands, atol=1e-4)
