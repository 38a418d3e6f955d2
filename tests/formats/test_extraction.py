import errno

import numpy as np
import pytest

from holosign.errors import HolosignError
from holosign.formats import extraction
from holosign.formats.clip_file import save_clip
from holosign.formats.clips import read_clip
from holosign.formats.dataset import read_dataset
from holosign.formats.extraction import extract_dataset
from tests.recordings import assert_same_motion, holistic, sign


@pytest.fixture
def source(tmp_path):
    folder = tmp_path / "in"
    folder.mkdir()
    np.save(folder / "a.npy", holistic() * [0.5, 1, 0.5])
    save_clip(sign("knock"), folder / "A.npz")
    np.save(folder / "nobody.npy", np.full((3, 75, 3), np.nan))
    rows = [
        "file_name,label,signer,aspect,fps,room",
        "a.npy,=wave,7,2.6667,15,2",
        "A.npz,knock",
        "nobody.npy,x",
        "gone.mp4,x",
    ]
    (folder / "metadata.csv").write_text("\n".join(rows))
    return folder


def extract(source, out, layout="clip"):
    failures = {}
    extract_dataset(source, out, layout, lambda path, cause: failures.update({path.name: cause}))
    return failures


@pytest.mark.parametrize("layout", ["clip", "holistic", "pose"])
def test_the_result_is_the_same_data_set(source, tmp_path, layout):
    failures = extract(source, tmp_path / "out", layout)

    assert failures == {"nobody.npy": "no hands were seen in it", "gone.mp4": "there is no such file"}
    wave, knock = read_dataset(tmp_path / "out")
    assert (wave.label, wave.signer, wave.groups, knock.path.stem) == ("=wave", "7", {"room": "2"}, "A (2)")
    original = read_clip(read_dataset(source)[0])
    assert_same_motion(read_clip(wave), original)
    assert read_clip(wave).duration == pytest.approx(original.duration)
    assert read_clip(knock).seen.all()


def test_only_its_own_unchanged_output_is_replaced(source, tmp_path):
    out = tmp_path / "out"
    extract(source, out)
    extract(source, out, "holistic")
    assert not list(out.glob("*.npz"))
    (out / "metadata.csv").write_text("file_name,label\na.npy,corrected")
    for taken in (out, source):
        with pytest.raises(HolosignError, match="already holds other files"):
            extract(source, taken)
    assert read_dataset(out)[0].label == "corrected"


def test_a_full_disk_leaves_the_earlier_output_whole(source, tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    extract(source, tmp_path / "out")
    before = sorted(tmp_path.rglob("*"))
    monkeypatch.setattr(extraction, "write_metadata", full)
    with pytest.raises(OSError, match="No space"):
        extract(source, tmp_path / "out", "holistic")
    assert sorted(tmp_path.rglob("*")) == before
