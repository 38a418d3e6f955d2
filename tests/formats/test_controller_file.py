import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from holosign.errors import HolosignError
from holosign.formats.controller_file import (
    CONTROLLER_KEYS,
    ControllerTake,
    is_controller_file,
    read_controller_clip,
    read_takes,
    write_takes,
)
from holosign.motion.clip import LEFT, RIGHT, Clip, Observed
from holosign.motion.hand import palm_frames
from tests.devices.motions import both, hand, motions

layouts = st.sampled_from(["recorder", "published"])
LEFT_ROW = [1, 0, 0.5, 0, -0.2, 1.0, 0.3, 1, 0, 0, 0]
RIGHT_ROW = [0, 0, 0, 1, 0.2, 1.0, 0.3, 1, 0, 0, 0]
PUBLISHED = {"classification": "good", "data": [LEFT_ROW + RIGHT_ROW] * 3}
RECORDED = {
    "classValue": "good",
    "data": {
        key: [[*row[:7], 9, 9, 9, *row[7:]]] * 3
        for key, row in zip(CONTROLLER_KEYS, (LEFT_ROW, RIGHT_ROW), strict=True)
    },
}


def saved(folder, content):
    (folder / "takes.json").write_text(json.dumps(content))
    return folder / "takes.json"


@pytest.mark.parametrize("content", [{"requests": [RECORDED]}, {"requests": [PUBLISHED]}, [PUBLISHED], RECORDED])
def test_both_layouts_give_one_take(tmp_path, content):
    assert is_controller_file(saved(tmp_path, content))
    (take,) = read_takes(saved(tmp_path, content))
    assert take.label == "good"
    assert take.clip.observed == Observed(fingers=False, location=False)
    assert take.clip.buttons[0].tolist() == [LEFT_ROW[:4], RIGHT_ROW[:4]]
    assert_allclose(take.clip.hands[0, :, 0, 0], [0.23, -0.23], atol=1e-5)


@given(motions(gaps=False), layouts)
def test_what_is_written_is_read_back(tmp_path_factory, motion, layout):
    path = tmp_path_factory.getbasetemp() / "takes.json"
    write_takes(path, [ControllerTake("안녕", motion)] * 2, layout)
    take, _ = read_takes(path)
    assert take.label == "안녕"
    assert take.clip.observed == Observed(fingers=False)
    assert_allclose(take.clip.hands[:, :, 0], motion.hands[:, :, 0], atol=1e-4)
    assert_allclose(palm_frames(take.clip.hands), palm_frames(motion.hands), atol=1e-3)


def test_the_recorders_layout_has_velocities_and_zeros_for_an_unseen_hand(tmp_path):
    times = np.linspace(0, 1, 16)
    rising = Clip(3 + times, np.array([both(right=hand(RIGHT, wrist=(0, time / 2, 0.3))) for time in times]))
    write_takes(tmp_path / "up.json", [ControllerTake("up", rising)])
    (entry,) = json.loads((tmp_path / "up.json").read_text())["requests"]
    left, right = (np.array(entry["data"][key]) for key in CONTROLLER_KEYS)
    assert left.shape == right.shape == (51, 14)
    assert not left.any()
    assert_allclose(right[:, 7:10], [[0, 0.5, 0]] * 51, atol=1e-4)
    assert (read_controller_clip(tmp_path / "up.json").seen == [False, True]).all()


def test_malformed_frames_are_dropped_and_counted(tmp_path, caplog):
    good = LEFT_ROW + RIGHT_ROW
    rows = [good, good[:-1], None, ["x", *good[1:]], [None, *good[1:]], [1e300] * 22, good]
    clip = read_controller_clip(saved(tmp_path, {"classification": "a", "data": rows}))
    assert_allclose(clip.times, [0, 0.12])
    assert "dropped 5 malformed frames of 7" in caplog.text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"requests": [', "not valid JSON"),
        ("[" * 100_000, "not valid JSON"),
        ('{"requests": []}', "should list the takes"),
        ('[{"gloss": "book"}]', "take 1 is no VR controller recording"),
        (json.dumps([PUBLISHED] * 2), "holds 2 takes"),
    ],
    ids=["cut off", "nested", "empty", "other data", "several takes"],
)
def test_other_files_are_refused_with_the_cause(tmp_path, text, cause):
    (tmp_path / "a.json").write_text(text)
    with pytest.raises(HolosignError, match=cause):
        read_controller_clip(tmp_path / "a.json")


def test_real_takes_all_face_forward(data):
    takes = read_takes(data / "devices" / "quest-controllers.json")
    assert [take.label for take in takes] == ["hello"] * 16 + ["how"] * 14
    for take in takes:
        hands = take.clip.hands
        assert np.median(hands[:, LEFT, 0, 0] - hands[:, RIGHT, 0, 0]) > 0.15
        # At its highest, the right hand salutes in "hello", and has its knuckles toward the left hand in "how".
        along = palm_frames(hands)[hands[:, RIGHT, 0, 1].argmax(), RIGHT, :, 1]
        assert along[1] > 0.5 if take.label == "hello" else along[0] > 0.7


@pytest.mark.parametrize("layout", ["recorder", "published"])
def test_real_takes_survive_writing(data, tmp_path, layout):
    takes = read_takes(data / "devices" / "quest-controllers.json")
    write_takes(tmp_path / "again.json", takes, layout)
    for before, after in zip(takes, read_takes(tmp_path / "again.json"), strict=True):
        assert after.clip.observed == before.clip.observed
        assert_allclose(after.clip.hands, before.clip.hands, atol=1e-4)
        assert_allclose(after.clip.buttons, before.clip.buttons, atol=1e-5)
