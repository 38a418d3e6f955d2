import numpy as np
import pytest

from holosign.errors import HolosignError
from holosign.formats.video import read_frames
from tests.recordings import write_video


def picture():
    """Wider than high, and different in each corner."""
    pixels = np.zeros((64, 96, 3), np.uint8)
    pixels[:32, :48, 0] = pixels[:32, 48:, 1] = pixels[32:, :48, 2] = 220
    return pixels


def noise(count):
    return np.random.default_rng(0).integers(0, 255, (count, 64, 96, 3), np.uint8)


def assert_shows(path, expected):
    pixels = next(read_frames(path)).pixels
    assert pixels.shape == expected.shape
    assert abs(pixels.astype(int) - expected).mean() < 8


@pytest.mark.parametrize(
    ("name", "codec"), [("a.mp4", "libx264"), ("사랑 1.MOV", "libx265"), ("a.webm", "libvpx"), ("a.avi", "mpeg4")]
)
def test_containers_and_codecs(tmp_path, name, codec):
    path = write_video(tmp_path / name, [picture()] * 9, codec=codec)
    assert_shows(path, picture())
    assert [frame.time for frame in read_frames(path)] == pytest.approx(np.arange(9) / 30, abs=0.002)


@pytest.mark.parametrize("hflip", [False, True])
@pytest.mark.parametrize("turns", range(4))
def test_a_phones_rotation_is_applied(tmp_path, turns, hflip):
    path = write_video(tmp_path / "a.mp4", [picture()], rotation=90 * turns, hflip=hflip)
    assert_shows(path, np.rot90(picture(), turns)[:, :: -1 if hflip else 1])


def test_wide_pixels_are_made_square(tmp_path):
    assert_shows(write_video(tmp_path / "a.mp4", [picture()[:, ::2]], pixel_aspect=2), picture())


@pytest.mark.parametrize(("name", "codec", "options"), [("a.mp4", "libx264", {}), ("a.webm", "libvpx", {"live": "1"})])
def test_each_frame_keeps_its_own_time(tmp_path, name, codec, options):
    times = np.array([0, 0.02, 0.1, 0.13, 0.6, 0.64])
    path = write_video(tmp_path / name, [picture()] * 6, times + 2, codec, **options)
    assert [frame.time for frame in read_frames(path)] == pytest.approx(times, abs=0.002)


def test_frames_are_thinned_and_shrunk(tmp_path):
    frames = list(read_frames(write_video(tmp_path / "a.mp4", [picture()] * 30), rate=15, longest_side=48))
    assert [frame.time for frame in frames] == pytest.approx(np.arange(15) / 15)
    assert frames[0].pixels.shape == (32, 48, 3)


@pytest.mark.parametrize(
    ("name", "codec", "options"),
    [
        ("a.mp4", "libx264", {}),
        ("a.mp4", "libx264", {"movflags": "faststart"}),
        ("a.webm", "libvpx", {}),
        ("a.avi", "mpeg4", {}),
    ],
)
def test_a_cut_off_video_is_refused(tmp_path, name, codec, options):
    path = write_video(tmp_path / name, noise(45), codec=codec, **options)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 6 // 10])
    with pytest.raises(HolosignError, match="cut off"):
        list(read_frames(path))


def test_a_long_video_is_refused_before_it_is_decoded(tmp_path):
    with pytest.raises(HolosignError, match="limit of 1 seconds"):
        next(read_frames(write_video(tmp_path / "a.mp4", [picture()] * 45), longest=1))


def test_a_playlist_named_like_a_video_is_not_followed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_video(tmp_path / "private.mp4", [picture()])
    (tmp_path / "a.mp4").write_text("ffconcat version 1.0\nfile private.mp4\n")
    with pytest.raises(HolosignError, match="no video"):
        next(read_frames(tmp_path / "a.mp4"))
