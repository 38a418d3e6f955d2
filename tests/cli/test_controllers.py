import json

import pytest
from numpy.testing import assert_allclose

from holosign.cli.main import main
from holosign.formats.clip_file import save_clip
from holosign.formats.clips import read_clip
from holosign.formats.dataset import read_dataset
from holosign.motion.clip import LEFT, RIGHT
from tests.devices.leap_frames import leap_frames
from tests.devices.motions import both, hand, still

MOTION = still(both(hand(LEFT, wrist=(0.1, -0.1, 0.3)), hand(RIGHT, wrist=(-0.1, -0.1, 0.3))), 0.2)


def status_of(*words):
    with pytest.raises(SystemExit) as ended:
        main(["controllers", *map(str, words)])
    return ended.value.code


@pytest.mark.parametrize("layout", ["recorder", "published"])
def test_a_data_set_is_written_as_takes_and_split_again(tmp_path, capsys, layout):
    signs, takes = tmp_path / "signs", tmp_path / "takes.json"
    save_clip(MOTION, signs / "만나다.npz")
    save_clip(still(both()), signs / "nobody.npz")
    (signs / "meet.jsonl").write_text("\n".join(map(json.dumps, leap_frames(MOTION))))
    assert status_of("write", signs, "--out", takes, "--layout", layout) == 1
    assert "nobody.npz: no hands" in capsys.readouterr().err

    assert status_of("split", takes, tmp_path / "split") == 0
    clips = {entry.label: read_clip(entry) for entry in read_dataset(tmp_path / "split")}
    assert {label: clip.observed.location for label, clip in clips.items()} == {"만나다": True, "meet": False}
    assert_allclose(clips["만나다"].hands[:, :, 0], MOTION.hands[:, :, 0], atol=1e-4)


def test_nothing_is_overwritten(tmp_path):
    save_clip(MOTION, tmp_path / "meet.npz")
    assert status_of("write", tmp_path / "meet.npz", "--out", tmp_path / "takes.json") == 0
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert status_of("write", tmp_path / "meet.npz", "--out", tmp_path / "takes.json", "--layout", "published") == 1
    assert status_of("split", tmp_path / "takes.json", tmp_path) == 1
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
