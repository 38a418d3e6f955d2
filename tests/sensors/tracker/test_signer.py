"""Finding the signer among other people, far away, and sideways."""

import numpy as np
import pytest
from PIL import Image

from holosign.formats.video import read_frames
from holosign.sensors.picture import clip_from_picture
from holosign.sensors.tracker import signer
from holosign.sensors.tracker.moving import track_frames
from holosign.sensors.tracker.stills import track_still

RATE = 10


def filmed(path):
    return [Image.fromarray(frame.pixels) for frame in read_frames(path, RATE)][:14]


@pytest.fixture(scope="module")
def drink(data):
    """A sign with the right hand alone."""
    return filmed(data / "wlasl-video/drink/17710.mp4")


@pytest.fixture(scope="module")
def other(data):
    """Someone who stands still at first, and then signs with both hands."""
    return filmed(data / "wlasl-video/computer/12313.mp4")


def tracked(pictures, track=track_frames):
    def read(rate, side):
        for number in range(0, len(pictures), max(1, round(RATE / rate))):
            picture = pictures[number].copy()
            picture.thumbnail((side, side), Image.Resampling.BOX)
            yield number / RATE, np.asarray(picture)

    return clip_from_picture(signer.track_signer(read, track))


@pytest.fixture(scope="module")
def alone(drink):
    return tracked(drink)


def scene(size, *people):
    """Each person is a picture, with the place of its corner and its height. Only its middle is shown."""
    canvas = Image.new("RGB", size, "grey")
    for picture, corner, height in people:
        margin = (picture.width - picture.height * 0.8) / 2
        middle = (margin, 0, picture.width - margin, picture.height)
        canvas.paste(picture.resize((height * 8 // 10, height), box=middle), corner)
    return canvas


SCENES = {
    "behind the idle arm": lambda own, other, _: scene((720, 400), (own, (200, 0), 400), (other, (455, 10), 200)),
    "video call": lambda own, _, idle: scene(
        (1280, 720), (idle, (170, 0), 360), (idle, (810, 0), 360), (own, (170, 380), 340), (idle, (810, 360), 360)
    ),
    "interpreter": lambda own, _, idle: scene((1280, 720), (idle, (0, 0), 1200), (own, (1030, 410), 300)),
    "far away": lambda own, *_: scene((2560, 1440), (own, (1500, 700), 300)),
    "sideways": lambda own, *_: own.transpose(Image.Transpose.ROTATE_270),
    "upside down": lambda own, *_: own.transpose(Image.Transpose.ROTATE_180),
}


def assert_same_sign(clip, expected):
    assert not clip.seen[:, 0].any()
    assert (clip.seen == expected.seen).mean() > 0.85
    assert np.nanmedian(np.linalg.norm((clip.hands - expected.hands)[..., :2], axis=-1)) < 0.03


@pytest.mark.parametrize("name", SCENES)
def test_the_signer_is_the_nearest_person_who_signs(drink, other, alone, name):
    assert_same_sign(tracked([SCENES[name](*pair, other[0]) for pair in zip(drink, other, strict=True)]), alone)


@pytest.mark.parametrize("name", ["interpreter", "sideways"])
def test_so_too_in_a_photo(drink, other, alone, name):
    photo = SCENES[name](drink[8], other[8], other[0])
    assert_same_sign(tracked([photo], lambda frames, place: track_still(next(frames)[1], place)), alone[8:9])


def test_a_lone_signer_is_tracked_once_and_nobody_else_is_sought(drink, monkeypatch):
    monkeypatch.setattr(signer, "find_people", lambda _: pytest.fail("the picture was searched"))
    assert tracked(drink[:10]).seen.any()
