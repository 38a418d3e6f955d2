"""Whatever is in a file, reading it gives a result or a `HolosignError`."""

import json
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from pyarrow import parquet

from holosign.errors import HolosignError
from holosign.formats.clip_file import save_clip
from holosign.formats.clips import clip_of
from holosign.formats.dataset import read_dataset
from holosign.formats.entry import Entry
from holosign.formats.holistic import Holistic
from holosign.formats.photo import read_photo
from holosign.formats.pose_file import write_pose
from holosign.formats.video import read_frames
from tests.formats.test_field_layouts import kaggle_table
from tests.recordings import holistic, sign, write_video

EXAMPLES = 100
READERS = {
    **dict.fromkeys(["a.npy", "a.npz", "a.pose", "a.parquet"], lambda path: clip_of(Entry(path))),
    **dict.fromkeys(["a.mp4", "a.webm"], lambda path: list(read_frames(path))),
    **dict.fromkeys(["a.jpg", "a.png"], read_photo),
}


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    folder = tmp_path_factory.mktemp("samples")
    points, pixels = holistic()[:2], np.zeros((16, 16, 3), np.uint8)
    np.save(folder / "a.npy", points)
    save_clip(sign()[:2], folder / "a.npz")
    with (folder / "a.pose").open("wb") as file:
        write_pose(Holistic(points, 1, 30), file)
    parquet.write_table(kaggle_table(points), folder / "a.parquet")
    write_video(folder / "a.mp4", [pixels] * 3)
    write_video(folder / "a.webm", [pixels] * 3, codec="libvpx")
    for name in ("a.jpg", "a.png"):
        Image.fromarray(pixels).save(folder / name)
    return folder


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", READERS)
@settings(max_examples=EXAMPLES)
@given(
    edits=st.lists(st.tuples(st.integers(-(2**14), 2**14), st.binary(min_size=1, max_size=4)), max_size=4),
    cut=st.none() | st.integers(0, 2**12),
)
def test_damaged_files(samples, name, edits, cut):
    content = bytearray((samples / name).read_bytes())
    for place, patch in edits:
        place %= len(content)
        content[place : place + len(patch)] = patch
    (samples / f"damaged-{name}").write_bytes(content[:cut])
    with suppress(HolosignError):
        READERS[name](samples / f"damaged-{name}")


PIECES = [*',;\t"\n\r/\\:.\0 ', "..", "a.npy", "left", "1e999", "nan", "1/0", "x" * 300, "사랑", "file_name", "fps"]


@settings(max_examples=2 * EXAMPLES)
@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_metadata_stays_in_its_folder(tmp_path_factory, text):
    folder = tmp_path_factory.mktemp("set")
    (folder / "metadata.csv").write_bytes(f"file_name,dominant,fps\n{text}".encode())
    with suppress(HolosignError):
        for entry in read_dataset(folder):
            assert entry.problem or entry.path.resolve().is_relative_to(folder.resolve())


KEYS = st.sampled_from(["gloss", "instances", "video_id", "signer_id", "split"])


@settings(max_examples=EXAMPLES)
@given(
    st.recursive(
        st.none() | st.integers(0, 1), lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner), max_leaves=8
    )
)
def test_any_wlasl_index(tmp_path_factory, content):
    folder = tmp_path_factory.mktemp("wlasl")
    (folder / "1.mp4").touch()
    (folder / "WLASL_v0.3.json").write_text(json.dumps(content))
    with suppress(HolosignError):
        assert all(entry.path.name == "1.mp4" for entry in read_dataset(folder))
