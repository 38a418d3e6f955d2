import tracemalloc

import numpy as np
import pytest

from holosign import jobs
from holosign.errors import HolosignError
from holosign.formats import limits
from holosign.formats.clips import array_layout, read_channels, read_clip, read_clips
from holosign.formats.entry import Entry
from holosign.motion.transforms import as_filmed
from tests.recordings import assert_same_motion, holistic, sign


@pytest.fixture
def saved(tmp_path):
    def save(array, name="a.npy", **columns):
        with (tmp_path / name).open("wb") as file:
            (np.savez if name.endswith(".npz") else np.save)(file, array)
        return Entry(tmp_path / name, **columns)

    return save


def test_a_holistic_array_gives_back_the_filmed_sign(saved):
    clip = read_clip(saved(holistic()))
    assert clip.observed.location
    assert_same_motion(clip, as_filmed(sign()), tolerance=0.01)


@pytest.mark.parametrize("name", ["b.npz", "B.NPY", "안녕 하세요.npy"])
def test_names_and_containers_make_no_difference(saved, name):
    assert_same_motion(read_clip(saved(holistic(), name)), read_clip(saved(holistic())))


def test_zeros_are_missing(saved):
    assert np.isnan(holistic()[:, 33:54]).all()
    assert_same_motion(read_clip(saved(np.nan_to_num(holistic()), "zeros.npy")), read_clip(saved(holistic())))


def test_the_slots_of_the_hands_layout_are_not_sides(saved):
    hands = holistic("knock")[:, 33:].reshape(-1, 2, 21, 3)
    shuffled = hands.copy()
    shuffled[::2] = shuffled[::2, ::-1]
    clip = read_clip(saved(shuffled, "shuffled.npy"))
    assert_same_motion(clip, read_clip(saved(hands)))
    assert (clip.hands[:, 0, 0, 0] > clip.hands[:, 1, 0, 0]).all()


def test_aspect_fps_and_dominant_hand_are_applied(saved):
    usual = read_clip(saved(holistic()))
    wide = read_clip(saved(holistic() * [0.5, 1, 0.5], "wide.npy", aspect=8 / 3, fps=15, dominant="left"))
    assert_same_motion(wide, usual)
    assert (wide.duration, wide.dominant) == (pytest.approx(2 * usual.duration), "left")


def test_channels_are_no_clip(saved):
    entry = saved(np.ones((5, 22), np.float16))
    assert (array_layout(entry), read_channels(entry).shape) == ("channels", (5, 22))
    with pytest.raises(HolosignError, match="plain channels"):
        read_clip(entry)


@pytest.mark.parametrize(
    ("array", "layout", "cause"),
    [
        (np.ones((4, 21, 3)), None, r"\(4, 21, 3\) fits no layout"),
        (np.ones((4, 75, 3)), "hands", r"layout 'hands' is \(T, 2, 21, 3\)"),
        (np.ones((4, 75, 3)), "clip", "no Holosign clip"),
        (np.ones((0, 75, 3)), None, "empty"),
        (np.full((4, 75, 3), 320), None, "pixels"),
        (np.float32(1), None, "fits no layout"),
    ],
)
def test_a_wrong_array_is_named(saved, array, layout, cause):
    with pytest.raises(HolosignError, match=cause):
        read_clip(saved(array, layout=layout))


def test_a_long_recording_is_no_single_sign(saved):
    entry = saved(holistic()[:20], fps=0.1)
    with pytest.raises(HolosignError, match="holosign spot"):
        read_clip(entry)
    assert read_clip(entry, limits.RECORDING_SECONDS).duration == pytest.approx(190)


def test_each_bad_file_fails_alone(saved, tmp_path):
    for name, content in {"empty.mp4": b"", "notes.txt": b"x", "text.mp4": b"hello", "text.npy": b"hello"}.items():
        (tmp_path / name).write_bytes(content)
    names = ["gone.mp4", "empty.mp4", "notes.txt", "text.mp4", "text.npy"]
    entries = [*(Entry(tmp_path / name) for name in names), saved(holistic())]

    *failures, clip = (outcome for _, outcome in read_clips(entries))

    assert not isinstance(clip, jobs.Failure)
    causes = ["no such file", "empty", "save it as one of .mp4", "no video", "no NumPy file"]
    assert [cause in failure.message for cause, failure in zip(causes, failures, strict=True)] == [True] * 5


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("seconds", [None, 3600, 1])
def test_hours_in_a_small_file_are_refused_before_they_are_unpacked(tmp_path, seconds, order):
    frames = 130_000
    arrays = {"hands": np.zeros((frames, 2, 21, 3), np.int8, order)}
    if seconds:
        arrays |= {"holosign_clip": 1, "observed": "", "times": np.linspace(0, seconds, frames, dtype=np.float32)}
    np.savez_compressed(tmp_path / "a.npz", **arrays)
    tracemalloc.start()
    try:
        with pytest.raises(HolosignError, match=r"limit of 120(,000 frames| seconds)"):
            read_clip(tmp_path / "a.npz")
        assert tracemalloc.get_traced_memory()[1] < arrays["hands"].nbytes / 4
    finally:
        tracemalloc.stop()
