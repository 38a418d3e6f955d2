"""On real recordings, and on the forms in which people's cameras would have given them."""

import sys

import numpy as np
import pytest
from PIL import ExifTags, Image

from holosign.errors import HolosignError
from holosign.formats.clips import clip_of
from holosign.formats.entry import Entry
from holosign.formats.photo import read_photo
from holosign.formats.video import read_frames
from holosign.motion.clip import LEFT, RIGHT
from holosign.motion.transforms import mirror, resample
from holosign.recognition.nonmanuals import markers_in
from holosign.sensors.picture import clip_from_picture
from holosign.sensors.tracker.moving import track_frames
from holosign.sensors.tracker.networks import Network
from holosign.sensors.tracker.stills import track_still
from tests.recordings import write_video


def middle_of(video):
    pictures = [frame.pixels for frame in read_frames(video, 15)]
    return pictures[len(pictures) // 2 - 4 :][:7]


@pytest.fixture(scope="module")
def pictures(data):
    """Half a second of a sign with both hands."""
    return middle_of(data / "wlasl-video/enjoy/19258.mp4")


def tracked(pictures):
    return clip_from_picture(track_frames(zip(np.arange(len(pictures)) / 15, pictures, strict=True)))


@pytest.fixture(scope="module")
def clean(pictures):
    return tracked(pictures)


def assert_alike(clip, other):
    """Within two centimetres on average, with the same hands seen."""
    clip = resample(clip, other.times, 0.15)
    assert (clip.seen == other.seen).mean() > 0.9
    assert np.nanmean(np.linalg.norm(clip.hands - other.hands, axis=-1)) < 0.02


def test_both_hands_are_followed_on_their_own_sides(clean):
    assert clean.seen.all()
    assert clean.observed.location
    assert (clean.hands[:, LEFT, 0, 0] > clean.hands[:, RIGHT, 0, 0]).all()


def test_a_selfie_is_the_mirror_image(pictures, clean):
    assert_alike(tracked([picture[:, ::-1] for picture in pictures]), mirror(clean))


def test_a_phones_turned_portrait_4k_hevc_video(pictures, clean, tmp_path):
    height, width = pictures[0].shape[:2]
    portrait = np.full((3840, 2160, 3), 128, np.uint8)

    def filmed(picture):
        middle = Image.fromarray(picture).crop(((width - height) // 2, 0, (width + height) // 2, height))
        portrait[800:2960] = middle.resize((2160, 2160), Image.Resampling.BILINEAR)
        return np.rot90(portrait).copy()

    path = write_video(
        tmp_path / "IMG_1.MOV", [filmed(picture) for picture in pictures[:3]], clean.times, "libx265", -90
    )
    assert_alike(clip_of(Entry(path)), clean[:3])


def test_a_browsers_webm_with_uneven_frames(pictures, clean, tmp_path):
    kept = [0, 1, 2, 4, 5, 6]
    path = write_video(tmp_path / "a.webm", [pictures[i] for i in kept], clean.times[kept], "libvpx", live="1")
    assert_alike(clip_of(Entry(path)), clean)


def with_bystander(picture, other):
    height, width = picture.shape[:2]
    smaller = Image.fromarray(other).resize((width * 6 // 10, height * 6 // 10))
    scene = Image.new("RGB", (width + smaller.width // 2, height), "grey")
    scene.paste(Image.fromarray(picture), (smaller.width // 2, 0))
    scene.paste(smaller)
    return np.asarray(scene)


def test_a_second_person_lends_no_hand(data, pictures):
    one_handed = middle_of(data / "wlasl-video/tell/57278.mp4")
    alone = tracked(one_handed)
    assert alone.seen.mean(0).tolist() == [0, 1]
    assert_alike(tracked([with_bystander(*pair) for pair in zip(one_handed, pictures, strict=False)]), alone)


def test_a_photo_of_a_signer_has_a_body(pictures, clean):
    assert_alike(clip_from_picture(track_still(pictures[0])), clean[:1])


@pytest.mark.parametrize("letter", "AEQTXY")
def test_a_tight_photo_shows_one_right_hand_and_no_body(data, letter):
    for path in sorted((data / "asl-letter-photos" / letter).iterdir())[:3]:
        clip = clip_from_picture(track_still(read_photo(path)))
        assert (clip.seen.tolist(), clip.body) == ([[False, True]], None), path.name


@pytest.mark.parametrize(("mode", "turns"), [("L", 0), ("RGBA", 0), ("RGB", 1)])
def test_a_grey_transparent_or_turned_photo_shows_the_same_hand(data, tmp_path, mode, turns):
    original = read_photo(min((data / "asl-letter-photos/L").iterdir()))
    photo, exif = Image.fromarray(np.rot90(original, turns)).convert(mode), Image.Exif()
    if mode == "RGBA":
        photo.putalpha(Image.fromarray(original.max(-1) > 20))
    exif[ExifTags.Base.Orientation] = 6 if turns else 1
    photo.save(tmp_path / "a.png", exif=exif)
    shapes = [clip_from_picture(track_still(pixels)).hands for pixels in (original, read_photo(tmp_path / "a.png"))]
    np.testing.assert_allclose(*(hands - hands[:, :, :1] for hands in shapes), atol=0.02)


@pytest.mark.parametrize("letter", "AGT")
def test_a_tight_photo_keeps_its_second_hand(data, letter):
    photo = read_photo(min((data / "isl-photos" / letter).iterdir()))
    assert clip_from_picture(track_still(photo)).seen.all()


def test_a_missing_runtime_names_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "ai_edge_litert.interpreter", None)
    with pytest.raises(HolosignError, match="install the Python package ai-edge-litert"):
        Network("palm_detection", 0)


def test_raised_brows_and_a_nod_are_read_from_a_video(data):
    clip = clip_of(Entry(data / "asl-youtube/yes/12b9c8a8.mp4"))
    assert markers_in(clip) == {"brows-up": True, "brows-down": False, "head-shake": False, "nod": True}


def test_a_selfie_turns_and_tilts_the_head_the_other_way(pictures, clean):
    flipped = tracked([picture[:, ::-1] for picture in pictures])
    np.testing.assert_allclose(flipped.head, mirror(clean).head, atol=0.05)
