import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from holosign.errors import HolosignError
from holosign.formats.leap_file import MAX_LINE, read_leap
from holosign.motion.clip import LEFT, RIGHT
from tests.devices.leap_frames import leap_frames
from tests.devices.motions import both, hand, still

MOTION = still(both(hand(LEFT, wrist=(0.1, -0.1, 0.3)), hand(RIGHT, wrist=(-0.1, -0.1, 0.3))), 0.1)
LINES = [json.dumps(frame) for frame in leap_frames(MOTION)]


def read(folder, text):
    (folder / "take.jsonl").write_bytes(text.encode())
    return read_leap(folder / "take.jsonl")


def test_a_log_of_the_whole_connection_saved_on_windows(tmp_path, caplog):
    lines = ['{"version":6}', '{"event":{"type":"deviceEvent"}}', "", *LINES, ""]
    assert_allclose(read(tmp_path, "\ufeff" + "\r\n".join(lines)).hands, MOTION.hands, atol=1e-5)
    assert not caplog.text


def test_the_control_message_marks_a_head_mounted_recording(tmp_path):
    lines = ['{"optimizeHMD":true}', *map(json.dumps, leap_frames(MOTION, "head"))]
    assert_allclose(read(tmp_path, "\n".join(lines)).hands, MOTION.hands, atol=1e-5)


def test_malformed_frames_are_dropped_and_counted(tmp_path, caplog):
    lines = [LINES[0], '{"hands": 3}', "[]", "[" * 5000, *LINES, LINES[-1][:200]]
    assert len(read(tmp_path, "\n".join(lines))) == len(MOTION)
    assert "dropped 5 malformed frames of 11" in caplog.text


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "no Leap Motion frames"), ('{"name": "x"}', "no Leap Motion frames"), ("x" * MAX_LINE, "line 1 has over")],
    ids=["empty", "other data", "endless line"],
)
def test_other_files_are_refused_with_the_cause(tmp_path, text, cause):
    with pytest.raises(HolosignError, match=cause):
        read(tmp_path, text)


@given(st.integers(0, len(LINES[1])), st.text(max_size=4))
def test_no_damage_to_one_frame_loses_the_others(tmp_path_factory, place, noise):
    damaged = LINES[1][:place] + noise + LINES[1][place + 3 :]
    clip = read(tmp_path_factory.getbasetemp(), "\n".join([LINES[0], damaged, *LINES[2:]]))
    assert len(clip) >= len(MOTION) - 1
