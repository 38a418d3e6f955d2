"""Each layout is written here as its own tools write it, and must give the same clip as a plain array."""

import json

import numpy as np
import pyarrow as pa
import pytest
from pose_format import Pose
from pose_format.numpy import NumPyPoseBody
from pose_format.pose_header import PoseHeader, PoseHeaderComponent, PoseHeaderDimensions
from pyarrow import parquet

from holosign.errors import HolosignError
from holosign.formats.clips import read_clip
from holosign.formats.dataset import read_dataset
from holosign.formats.holistic import Holistic
from holosign.formats.pose_file import write_pose
from tests.recordings import assert_same_motion, holistic

PARTS = {"pose": slice(33), "left_hand": slice(33, 54), "right_hand": slice(54, 75)}


@pytest.fixture
def expected(tmp_path_factory):
    path = tmp_path_factory.mktemp("plain") / "a.npy"
    np.save(path, holistic())
    return read_clip(path)


@pytest.fixture
def our_pose(tmp_path):
    with (tmp_path / "a.pose").open("wb") as file:
        write_pose(Holistic(holistic(), 4 / 3, 30), file)
    return Pose.read((tmp_path / "a.pose").read_bytes())


def read_as_pose(pose, path):
    with path.open("wb") as file:
        pose.write(file)
    return read_clip(path)


def test_pose_goes_out_in_pixels_with_depth_unscaled(our_pose):
    right = our_pose.get_components(["RIGHT_HAND_LANDMARKS"]).body.data[:, 0]
    np.testing.assert_allclose(right, holistic()[:, 54:] * [1440, 1080, 1], rtol=1e-5)
    assert not our_pose.get_components(["LEFT_HAND_LANDMARKS"]).body.confidence.any()
    assert our_pose.header.components[0].points[11:13] == ["LEFT_SHOULDER", "RIGHT_SHOULDER"]


def test_pose_components_and_points_are_found_by_name(our_pose, expected, tmp_path):
    upper_body = our_pose.header.components[0].points[:17][::-1]
    order = ["RIGHT_HAND_LANDMARKS", "POSE_LANDMARKS", "LEFT_HAND_LANDMARKS"]
    reduced = our_pose.get_components(order, {"POSE_LANDMARKS": upper_body})
    assert_same_motion(read_as_pose(reduced, tmp_path / "b.pose"), expected)


def test_pose_with_depth_in_pixels(our_pose, expected, tmp_path):
    our_pose.body.data = our_pose.body.data * [1, 1, 1440]
    assert_same_motion(read_as_pose(our_pose, tmp_path / "b.pose"), expected)


def test_pose_with_depth_that_is_shifted_and_not_in_pixels(our_pose, expected, tmp_path):
    our_pose.body.data = our_pose.body.data + np.array([0, 0, 250])
    assert_same_motion(read_as_pose(our_pose, tmp_path / "b.pose"), expected)


def test_a_normalised_pose_is_refused(our_pose, tmp_path):
    our_pose.body.data = our_pose.body.data / 400
    with pytest.raises(HolosignError, match="normalised"):
        read_as_pose(our_pose, tmp_path / "b.pose")


def test_another_trackers_pose_is_named(tmp_path):
    header = PoseHeader(0.2, PoseHeaderDimensions(9, 9), [PoseHeaderComponent("BODY_135", ["Nose"], [], [], "XYC")])
    with pytest.raises(HolosignError, match="only the components BODY_135"):
        read_as_pose(Pose(header, NumPyPoseBody(25, np.ones((1, 1, 1, 2)), np.ones((1, 1, 1)))), tmp_path / "a.pose")


def kaggle_table(points):
    rows = [
        {"frame": 17 + number, "type": part, "landmark_index": index, **dict(zip("xyz", point.tolist(), strict=True))}
        for number, frame in enumerate(points)
        for part, own in [("face", np.ones((468, 3))), *((part, frame[PARTS[part]]) for part in sorted(PARTS))]
        for index, point in enumerate(own)
    ]
    return pa.Table.from_pylist(rows)


def test_kaggles_parquet(expected, tmp_path):
    (tmp_path / "train_landmark_files/26").mkdir(parents=True)
    parquet.write_table(kaggle_table(holistic()), tmp_path / "train_landmark_files/26/100.parquet")
    (tmp_path / "train.csv").write_text(
        "path,participant_id,sequence_id,sign\ntrain_landmark_files/26/100.parquet,26,100,blow"
    )
    [entry] = read_dataset(tmp_path)
    assert (entry.label, entry.signer) == ("blow", "26")
    assert_same_motion(read_clip(entry), expected)


@pytest.mark.parametrize("size", [1662, 258, 126])
def test_a_folder_of_frames(expected, tmp_path, size):
    for take in ("hello/0", "hello/1"):
        (tmp_path / take).mkdir(parents=True)
        for number, frame in enumerate(np.nan_to_num(holistic())):
            body = np.append(np.column_stack([frame[:33], np.ones(33)]), np.ones(468 * 3))
            np.save(tmp_path / take / f"{number}.npy", np.append(body[: size - 126], frame[33:]))
    entries = read_dataset(tmp_path)
    assert [(entry.path.name, entry.label) for entry in entries] == [("0", "hello"), ("1", "hello")]
    clip = read_clip(entries[0])
    if size == 126:
        np.save(tmp_path / "hands.npy", holistic()[:, 33:].reshape(-1, 2, 21, 3))
        expected = read_clip(tmp_path / "hands.npy")
    assert_same_motion(clip, expected)


def test_wlasls_index(tmp_path, caplog):
    (tmp_path / "videos").mkdir()
    (tmp_path / "videos/00042.mp4").touch()
    takes = [{"video_id": name, "signer_id": 0, "variation_id": 1, "split": "test"} for name in ("00042", "00043")]
    (tmp_path / "WLASL_v0.3.json").write_text(json.dumps([{"gloss": "book", "instances": takes}]))
    [entry] = read_dataset(tmp_path)
    assert (entry.label, entry.signer, entry.variant, entry.column("split")) == ("book", "0", "1", "test")
    assert "lists 2 videos, of which 1 are not there" in caplog.text
