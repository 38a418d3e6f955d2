import io
import zipfile
from dataclasses import replace

import numpy as np
import pytest

from holosign.errors import HolosignError
from holosign.formats.clip_file import load_clip, save_clip
from holosign.motion.clip import TRACKS, Clip, Observed
from tests.recordings import sign


def test_everything_comes_back(tmp_path):
    rng = np.random.default_rng(0)
    tracks = {name: rng.random((3, *shape)) for name, shape in TRACKS.items()}
    tracks["hands"][1, 0] = np.nan
    clip = Clip([1e9, 1e9 + 0.001, 1e9 + 5], observed=Observed(fingers=False, depth=False), dominant="left", **tracks)

    save_clip(clip, tmp_path / "a.npz")
    loaded = load_clip(tmp_path / "a.npz")

    np.testing.assert_equal(vars(loaded), vars(clip))


def test_version_one_as_the_docs_specify_it(tmp_path):
    np.savez(tmp_path / "a.npz", holosign_clip=1, times=[0, 1], hands=np.ones((2, 2, 21, 3)), observed="fingers depth")
    clip = load_clip(tmp_path / "a.npz")
    assert (len(clip), clip.dominant, clip.body) == (2, None, None)
    assert clip.observed == Observed(orientation=False, location=False)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"holosign_clip": 2}, "newer Holosign"),
        ({"times": [1, 0]}, "rise"),
        ({"hands": np.ones((2, 21, 3))}, "shape"),
        ({"hands": np.array(["a", "b"])}, "not numbers"),
        ({"hands": np.array([{}, {}])}, "pickled"),
    ],
)
def test_a_wrong_array_is_named(tmp_path, change, cause):
    arrays = {"holosign_clip": 1, "times": [0, 1], "hands": np.ones((2, 2, 21, 3)), "observed": ""}
    np.savez(tmp_path / "a.npz", **arrays | change)
    with pytest.raises(HolosignError, match=cause):
        load_clip(tmp_path / "a.npz")


def test_a_small_file_that_unpacks_large_is_refused(tmp_path):
    save_clip(replace(sign(), hands=np.zeros_like(sign().hands)), tmp_path / "a.npz")
    with pytest.raises(HolosignError, match="limit"):
        load_clip(tmp_path / "a.npz", max_bytes=(tmp_path / "a.npz").stat().st_size)


@pytest.mark.parametrize("shape", [(10**12, 2, 21, 3), (2_000_000,), (10**12, 0)])
def test_a_header_is_not_believed(shape):
    header, archive = io.BytesIO(), io.BytesIO()
    np.lib.format.write_array_header_1_0(header, {"descr": "<f4", "fortran_order": False, "shape": shape})
    with zipfile.ZipFile(archive, "w") as writer:
        writer.writestr("hands.npy", header.getvalue())
    for file in (header, archive):
        file.seek(0)
        with pytest.raises(HolosignError, match="limit"):
            load_clip(file)
