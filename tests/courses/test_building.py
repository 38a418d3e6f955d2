import numpy as np
import pytest

from holosign.courses import Library, building
from tests.recordings import sign, write_video


def test_videos_on_their_way_into_a_course_lie_where_a_kills_leavings_are_cleared(tmp_path, monkeypatch):
    library, targets, transcode = Library(), [], building.transcode
    monkeypatch.setenv("HOLOSIGN_WORKER", "1")
    monkeypatch.setattr(building, "read_clips", lambda entries, ray: [(entry, sign()) for entry in entries])
    monkeypatch.setattr(building, "transcode", lambda *paths: targets.append(paths[1]) or transcode(*paths))
    video = write_video(tmp_path / "wave.mp4", np.zeros((3, 48, 64, 3), np.uint8))
    building.create_course(library, "c", [video], pytest.fail)
    [target] = targets
    assert target.is_relative_to(library.scratch())
