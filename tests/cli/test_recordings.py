"""`recognize`, `check`, `extract` and `dataset info`."""

import shutil

import numpy as np
import pytest

from holosign import create_course, read_clip
from tests.classifiers.tiny_model import write_tiny_model
from tests.cli.running import holosign
from tests.recordings import SIGNS, holistic

__all__ = ["holosign"]


@pytest.fixture
def folder(tmp_path):
    """Three signs, which are also the course "mine"."""
    (tmp_path / "signs").mkdir()
    for name in SIGNS:
        np.save(tmp_path / "signs" / f"{name}.npy", holistic(name))
    create_course("mine", tmp_path / "signs")
    np.save(tmp_path / "nobody.npy", np.full((9, 75, 3), np.nan))
    return tmp_path / "signs"


@pytest.mark.parametrize(("top", "count"), [(0, 3), (2, 2)])
def test_recognize(holosign, folder, top, count):
    done = holosign("recognize", folder, "--course", "mine", "--top", top, "--json")
    assert done.status == 0
    assert {line["file"]: line["sign"] for line in done.lines} == {str(folder / f"{name}.npy"): name for name in SIGNS}
    for line in done.lines:
        assert list(line["candidates"][0]) == ["sign", "score", "accepted"]
        assert len(line["candidates"]) == count


def test_bad_files_get_their_own_lines(holosign, folder, tmp_path):
    files = [tmp_path / "gone.mp4", tmp_path / "nobody.npy", folder / "wave.npy"]
    done = holosign("recognize", *files, "--course", "mine", "--json")
    assert done.status == 1
    assert done.lines[:2] == [
        {"file": str(files[0]), "error": "there is no such file"},
        {"file": str(files[1]), "error": "no hands were seen in it"},
    ]
    assert done.lines[2]["sign"] == "wave"
    plain = holosign("recognize", *files, "--course", "mine")
    assert plain.out.startswith(f"{files[2]}: wave")
    assert f"{files[1]}: no hands" in plain.err


def test_recognize_with_a_model(holosign, folder, tmp_path):
    model = write_tiny_model(tmp_path / "m.onnx", {name.upper(): read_clip(folder / f"{name}.npy") for name in SIGNS})
    done = holosign("recognize", folder, "--model", model, "--json")
    assert [line["sign"] for line in done.lines] == ["KNOCK", "POINT", "WAVE"]


def test_check(holosign, folder, tmp_path):
    files = [folder / "wave.npy", folder / "knock.npy", tmp_path / "nobody.npy"]
    done = holosign("check", *files, "--course", "mine", "--sign", "Wave", "--json")
    assert (done.status, [line["verdict"] for line in done.lines]) == (0, ["right", "wrong", "unseen"])
    assert list(done.lines[0]) == ["file", "sign", "verdict", "score", "instead", "hints"]


def test_check_names_the_wrong_hand(holosign, folder):
    words = ["check", folder / "wave.npy", "--course", "mine", "--sign", "wave", "--hand", "left"]
    [hint] = holosign(*words, "--json").lines[0]["hints"]
    assert list(hint) == ["aspect", "hand", "code", "time", "joints", "text"]
    assert hint["text"] in holosign(*words).out


def test_an_unknown_sign_is_said_once(holosign, folder):
    done = holosign("check", folder, "--course", "mine", "--sign", "wav")
    assert (done.status, done.out, done.err.count("no sign 'wav'")) == (1, "", 1)


def test_extract_goes_on_past_a_bad_file(holosign, folder, tmp_path):
    shutil.copy(tmp_path / "nobody.npy", folder)
    done = holosign("extract", folder, tmp_path / "out")
    assert done.status == 1
    assert "Extracted 3 of 4 files" in done.err
    assert holosign("recognize", tmp_path / "out/wave.npz", "--course", "mine", "--json").lines[0]["sign"] == "wave"


def test_dataset_info(holosign, tmp_path):
    wave = holistic()[:10]
    gap = wave.copy()
    gap[[0, 4], 33:] = np.nan
    for name, points in {"a": wave, "b": wave, "c": gap, "d": np.full((20, 75, 3), np.nan)}.items():
        np.save(tmp_path / f"{name}.npy", points)
    (tmp_path / "metadata.csv").write_text("file_name,label,signer\na.npy,x,1\nb.npy,y,1\nc.npy,x,2\nd.npy,x,")

    [info] = holosign("dataset", "info", tmp_path, "--json").lines

    assert (info["clips"], info["labels"], info["signers"]) == (4, {"x": 3, "y": 1}, {"1": 2, "2": 1, "": 1})
    assert info["frames"] == {"least": 10, "median": 10, "most": 20}
    assert (info["frames_without_hands"], info["frames_lost"]) == pytest.approx((22 / 50, 1 / 29))
    assert info["without_hands"] == [str(tmp_path / "d.npy")]
    assert info["duplicates"] == [[str(tmp_path / "a.npy"), str(tmp_path / "b.npy")]]
    assert "clips without a signer: 1" in holosign("dataset", "info", tmp_path).out
