"""A training run. Run as a module, it leaves one data folder for each kill."""

import sys
from pathlib import Path

import torch

from holosign.formats.dataset import read_dataset
from holosign.lab.recipes import make_recipe
from holosign.lab.training import train
from tests.killing import kill_at_seeded_moments, killed
from tests.lab import toy

KILLS = 20


def training(folder):
    recipe = make_recipe("padded-lstm", {"epochs": 3, "width": 4})
    train(recipe, read_dataset(folder.parent / "source"), folder / "model.onnx", device="cpu")


def test_a_killed_training_leaves_no_broken_model_and_resumes_to_the_same_one(tmp_path, monkeypatch):
    for folder, _ in killed("tests.lab.test_kills", tmp_path, monkeypatch, KILLS, [training]):
        whole, model = (tmp_path / "whole" / "model.onnx").read_bytes(), folder / "model.onnx"
        assert not model.exists() or model.read_bytes() == whole, folder.name
        training(folder)
        assert model.read_bytes() == whole, folder.name
        assert not list(folder.rglob("*.part")), folder.name


if __name__ == "__main__":
    torch.set_num_threads(1)
    toy.channels(Path(sys.argv[1], "source"))
    kill_at_seeded_moments([training], KILLS)
