"""From Vaibhav Khobragade's report on recognising Auslan fingerspelling with LSTMs."""

from collections.abc import Sequence
from itertools import pairwise
from typing import ClassVar, Literal

import torch
from pydantic import Field
from torch import Tensor, nn

from holosign.classifiers.model_inputs import MOST_FRAMES, HandShapes
from holosign.formats.entry import Entry
from holosign.lab.augmentation import time_warped, uniform
from holosign.lab.layers import lstm
from holosign.lab.recipe import Recipe

WIDTHS = (64, 128, 64)
DENSE = 64
NOISE, SCALING, WARP = 0.05, 0.1, 0.4


class StackedLstms(nn.Module):
    def __init__(self, values: int, dropout: float, classes: int) -> None:
        super().__init__()
        self.layers = nn.ModuleList(lstm(*sizes) for sizes in pairwise((values, *WIDTHS)))
        self.norms = nn.ModuleList(nn.BatchNorm1d(width) for width in WIDTHS)
        self.dropout = nn.Dropout(dropout)
        self.classify = nn.Sequential(nn.Linear(WIDTHS[-1], DENSE), nn.ReLU(), nn.Linear(DENSE, classes))

    def forward(self, sequence: Tensor) -> Tensor:
        for layer, norm in zip(self.layers, self.norms, strict=True):
            sequence, _ = layer(sequence)
            if layer is self.layers[-1]:
                sequence = sequence[:, -1:]
            sequence = self.dropout(norm(sequence.flatten(0, 1)).view_as(sequence))
        logits: Tensor = self.classify(sequence[:, 0])
        return logits


class LandmarkLstm(Recipe):
    name: ClassVar[str] = "landmark-lstm"

    learning_rate: float = Field(1e-4, gt=0)
    passes: int = Field(4, ge=1)
    schedule: Literal["constant", "plateau", "cosine"] = "plateau"
    validation: float = Field(0.2, ge=0, le=0.5)
    monitor: Literal["accuracy", "loss"] = "loss"
    patience: int = Field(10, ge=0)
    frames: int = Field(30, ge=2, le=MOST_FRAMES)
    dropout: float = Field(0.5, ge=0, lt=1)

    def preprocessing(self, entries: Sequence[Entry]) -> HandShapes:
        return HandShapes(frames=self.frames)

    def network(self, shape: tuple[int, ...], classes: int) -> nn.Module:
        return StackedLstms(shape[-1], self.dropout, classes)

    def augmented(self, batch: Tensor) -> Tensor:
        """Each clip as it is, noisy, scaled or warped, so that four passes make the report's enlarged set."""
        noisy = batch + NOISE * torch.randn_like(batch) * (batch != 0)
        scaled = batch * (1 + SCALING * uniform(batch, 1, 1))
        versions = torch.stack([batch, noisy, scaled, time_warped(batch, WARP)])
        chosen = torch.randint(len(versions), (1, len(batch), 1, 1), device=batch.device)
        return versions.take_along_dim(chosen, 0)[0]
