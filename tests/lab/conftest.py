import json

import pytest
import torch

from tests.lab import toy


@pytest.fixture(scope="session", autouse=True)
def _one_thread():
    """Tiny networks only lose by more, most of all on a busy machine."""
    torch.set_num_threads(1)


@pytest.fixture(scope="session")
def datasets(tmp_path_factory):
    """One folder of each kind. Tests that change one make their own."""
    root = tmp_path_factory.mktemp("datasets")
    return {make.__name__: make(root / make.__name__) for make in (toy.clips, toy.channels, toy.photos, toy.videos)}


@pytest.fixture
def no_workers(monkeypatch):
    """Jobs run in the test's own process, which has torch loaded already."""
    monkeypatch.setenv("HOLOSIGN_WORKER", "1")


@pytest.fixture(scope="session")
def backbones(tmp_path_factory):
    """A tiny untrained ViT and ResNet, saved as the hub keeps them."""
    from transformers import ResNetConfig, ResNetModel, ViTConfig, ViTModel

    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
    models = {
        "vit": ViTModel(ViTConfig(image_size=48, initializer_range=0.3, **sizes), add_pooling_layer=False),
        "resnet": ResNetModel(ResNetConfig(embedding_size=8, hidden_sizes=[16], depths=[1])),
    }
    root = tmp_path_factory.mktemp("backbones")
    for name, model in models.items():
        model.save_pretrained(root / name)
        colours = {"image_mean": [0.5] * 3, "image_std": [0.5] * 3}
        (root / name / "preprocessor_config.json").write_text(json.dumps(colours))
    return {name: str(root / name) for name in models}
