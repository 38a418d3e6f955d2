"""`extract`, twice into one folder. Run as a module, it leaves one data folder for each kill."""

import sys
from functools import partial
from pathlib import Path

import holosign
from holosign.formats.clip_file import save_clip
from holosign.formats.dataset import read_dataset
from tests.killing import kill_at_seeded_moments, killed
from tests.recordings import sign

KILLS = 50
LABELS = ["knock", "wave"]


def extract(layout, folder):
    holosign.extract(folder.parent / "source", folder / "out", layout)


STEPS = [partial(extract, "clip"), partial(extract, "holistic")]


def test_a_killed_extract_leaves_a_whole_data_set_or_none_and_the_next_clears_up(tmp_path, monkeypatch):
    for folder, done in killed("tests.formats.test_kills", tmp_path, monkeypatch, KILLS, STEPS):
        found = [each for each in (folder / "out", folder / ".out.part" / "old") if each.exists()][:1]
        assert found or not done, folder.name
        for dataset in found:
            assert [entry.label for entry in read_dataset(dataset) if len(holosign.read_clip(entry.path))] == LABELS
        STEPS[1](folder)
        assert [entry.path.name for entry in read_dataset(folder / "out")] == ["knock.npy", "wave.npy"]
        assert not list(folder.rglob("*.part")), folder.name


if __name__ == "__main__":
    for label in LABELS:
        save_clip(sign(label), Path(sys.argv[1], "source", f"{label}.npz"))
    kill_at_seeded_moments(STEPS, KILLS)
