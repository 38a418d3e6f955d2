import av
import numpy as np
import pytest

from holosign.errors import HolosignError
from holosign.formats.entry import kind_of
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
    ("name", "codec"),
    [
        *[("a.mp4", "libx264"), ("사랑 1.MOV", "libx265"), ("a.webm", "libvpx"), ("a.avi", "mpeg4")],
        *[("a.m2ts", "libx264"), ("a.ts", "mpeg2video"), ("a.flv", "libx264"), ("a.ogv", "libvpx")],
    ],
)
def test_containers_and_codecs(tmp_path, name, codec):
    path = write_video(tmp_path / name, [picture()] * 9, codec=codec)
    assert kind_of(path) == "video"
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


@pytest.mark.parametrize("name", ["a.mkv", "a.mp4", "a.ts", "a.flv"])
def test_a_video_that_starts_late_is_only_as_long_as_its_pictures(tmp_path, name):
    path = write_video(tmp_path / name, noise(30), 500 + np.arange(30) / 30)
    assert [frame.time for frame in read_frames(path, longest=2)] == pytest.approx(np.arange(30) / 30, abs=0.002)


def test_a_video_that_starts_late_can_still_be_cut_off(tmp_path):
    path = write_video(tmp_path / "a.mkv", noise(45), 500 + np.arange(45) / 30)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(HolosignError, match="cut off"):
        list(read_frames(path))


def test_a_title_in_a_code_page_is_no_obstacle(tmp_path):
    path = write_frame(tmp_path / "a.mp4", av.VideoFrame.from_ndarray(picture()).reformat(format="yuv420p"))
    assert b"Le_on" in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(b"Le_on", "Leçon".encode("latin-1")))
    assert_shows(path, picture())


def write_frame(path, frame, **options):
    """One frame, exactly as it is given."""
    with av.open(str(path), "w") as container:
        container.metadata["title"] = "Le_on"
        stream = container.add_stream("libx264", 30, options={"crf": "8", **options})
        context = stream.codec_context
        context.width, context.height, context.pix_fmt = frame.width, frame.height, frame.format.name
        container.mux([*stream.encode(frame), *stream.encode()])
    return path


def test_an_interlaced_picture_shows_one_moment(tmp_path):
    combed = picture()
    combed[1::2] = 0
    grey = np.stack([combed.max(-1)] * 3, -1)
    frame = av.VideoFrame.from_ndarray(grey).reformat(format="yuv420p")
    assert_shows(write_frame(tmp_path / "a.m2ts", frame, flags="+ildct"), grey[::2].repeat(2, 0))


def hlg(light):
    """BT.2100's signal for a grey, where 1 is the reference white of 203 nits."""
    scene = (0.203 * light) ** (1 / 1.2)
    return np.sqrt(3 * scene) if scene < 1 / 12 else 0.1788 * np.log(12 * scene - 0.2847) + 0.5599


def pq(light):
    power = (0.0203 * light) ** 0.1593
    return ((0.8359 + 18.8516 * power) / (1 + 18.6875 * power)) ** 78.84


@pytest.mark.parametrize(("transfer", "signal"), [("arib-std-b67", hlg), ("smpte2084", pq)])
def test_hdr_gets_the_shades_of_an_ordinary_video(tmp_path, transfer, signal):
    shades = np.array([50, 120, 190, 240])
    frame = av.VideoFrame(64, 32, "yuv420p10le")
    for plane in frame.planes:
        plane.update(np.full(plane.buffer_size // 2, 512, np.uint16))
    luma = np.frombuffer(frame.planes[0], np.uint16).reshape(32, -1)
    luma[:, :64] = np.repeat([64 + 876 * signal((shade / 255) ** 2.4) for shade in shades], 16)
    tags = f"transfer={transfer}:colorprim=bt2020:colormatrix=bt2020nc"
    path = write_frame(tmp_path / "a.mov", frame, **{"x264-params": tags})
    np.testing.assert_allclose(next(read_frames(path)).pixels[16, 8::16, 1], shades, atol=10)
