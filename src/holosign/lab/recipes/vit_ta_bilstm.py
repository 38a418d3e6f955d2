"""From "Research on sign language recognition method based on deep learning" (ViT-TA-BLSTM)."""

from collections import OrderedDict
from collections.abc import Iterable, Sequence
from typing import ClassVar, Literal, Self

import torch
from pydantic import Field
from torch import Tensor, nn

from holosign import jobs
from holosign.classifiers.model_inputs import LARGEST_PICTURE, MOST_PICTURES, VideoFrames
from holosign.formats.entry import Entry
from holosign.lab.backbone import Backbone, FeatureCache
from holosign.lab.layers import lstm
from holosign.lab.recipe import Recipe
from holosign.lab.rows import Rows, write_rows

# A pretrained backbone forgets what it knew at the rate that suits the new layers.
BACKBONE_RATE = 0.02


class TemporalAttention(nn.Module):
    """Each frame gains the frames that answer its query, by scaled dot products."""

    def __init__(self, frames: int, width: int) -> None:
        super().__init__()
        self.width = width
        self.position = nn.Parameter(0.02 * torch.randn(frames, width))
        self.project = nn.Linear(width, 3 * width)

    def forward(self, sequence: Tensor) -> Tensor:
        queries, keys, values = self.project(sequence + self.position).split(self.width, 2)
        attended: Tensor = (queries @ keys.transpose(1, 2) / self.width**0.5).softmax(2) @ values
        return sequence + attended


class TemporalHead(nn.Module):
    def __init__(self, recipe: "VitTaBilstm", features: int, classes: int) -> None:
        super().__init__()
        self.narrow = nn.Sequential(nn.LayerNorm(features), nn.Linear(features, recipe.width))
        self.attention = TemporalAttention(recipe.frames, recipe.width) if recipe.attention else nn.Identity()
        self.lstm = lstm(recipe.width, recipe.width, bidirectional=True)
        self.classify = nn.Sequential(nn.Dropout(recipe.dropout), nn.Linear(2 * recipe.width, classes))

    def forward(self, features: Tensor) -> Tensor:
        _, (last, _) = self.lstm(self.attention(self.narrow(features)))
        logits: Tensor = self.classify(torch.cat([last[0], last[1]], 1))
        return logits


class VitTaBilstm(Recipe):
    name: ClassVar[str] = "vit-ta-bilstm"
    mixed_precision: ClassVar[bool] = True

    epochs: int = Field(18, ge=1)
    batch_size: int = Field(8, ge=2)
    learning_rate: float = Field(5e-4, gt=0)
    backbone: str = "google/vit-base-patch16-224"
    """A name on the Hugging Face hub, or a folder."""
    tuning: Literal["auto", "frozen", "fine"] = "auto"
    """With "auto", the backbone is fine-tuned on a GPU and frozen on a CPU."""
    attention: bool = True
    frames: int = Field(16, ge=2, le=MOST_PICTURES)
    size: int = Field(224, ge=32, le=LARGEST_PICTURE)
    width: int = Field(256, ge=1)
    dropout: float = Field(0.3, ge=0, lt=1)

    def settled(self, entries: Sequence[Entry], device: str) -> Self:
        if self.tuning != "auto":
            return self
        return self.model_copy(update={"tuning": "frozen" if device == "cpu" else "fine"})

    def preprocessing(self, entries: Sequence[Entry]) -> VideoFrames:
        return VideoFrames(frames=self.frames, size=self.size)

    def features(self, inputs: Rows, device: str) -> Rows:
        if self.tuning == "fine":
            return inputs
        cache = FeatureCache(self.backbone, device)
        videos = jobs.progress(inputs.array(), "Looking at the videos", len(inputs))
        return write_rows(inputs.path.with_suffix(f".{cache.name}"), map(cache.features, videos))

    def network(self, shape: tuple[int, ...], classes: int) -> nn.Module:
        if self.tuning != "fine":
            return TemporalHead(self, shape[-1], classes)
        backbone = Backbone(self.backbone)
        return nn.Sequential(OrderedDict(backbone=backbone, head=TemporalHead(self, backbone.width, classes)))

    def parameter_groups(self, network: nn.Module) -> list[tuple[Iterable[nn.Parameter], float]]:
        if self.tuning != "fine":
            return super().parameter_groups(network)
        backbone, head = network.children()
        return [(head.parameters(), 1.0), (backbone.parameters(), BACKBONE_RATE)]

    def whole(self, network: nn.Module) -> nn.Module:
        return network if self.tuning == "fine" else nn.Sequential(Backbone(self.backbone), network)
