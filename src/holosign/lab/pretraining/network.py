"""The encoder: a reading to a direction in which the same sign, by anyone, points the same way."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from holosign.lab.pretraining.features import HAND_FEATURES, PAIR_FEATURES, Features
from holosign.recognition.preprocess import FRAMES


class Residual(nn.Module):
    """A layer that is added to its input, and skipped for some clips in training."""

    def __init__(self, width: int, layer: nn.Module, skip: float) -> None:
        super().__init__()
        self.norm, self.layer, self.skip = nn.LayerNorm(width), layer, skip

    def forward(self, x: Tensor) -> Tensor:
        change: Tensor = self.layer(self.norm(x))
        return x + change * F.dropout(torch.ones_like(x[:, :1, :1]), self.skip) if self.training else x + change


class Convolution(nn.Module):
    """Mixes each frame with its neighbours, channel by channel, then the channels."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.time = nn.Conv1d(width, width, 5, padding=2, groups=width)
        self.channels = nn.Sequential(nn.Linear(width, 2 * width), nn.GELU(), nn.Linear(2 * width, width))

    def forward(self, x: Tensor) -> Tensor:
        return self.channels(x + self.time(x.transpose(-1, -2)).transpose(-1, -2))  # type: ignore[no-any-return]


class Attention(nn.Module):
    HEADS = 4

    def __init__(self, width: int) -> None:
        super().__init__()
        self.ask, self.answer = nn.Linear(width, 3 * width), nn.Linear(width, width)

    def forward(self, x: Tensor) -> Tensor:
        query, key, value = self.ask(x).unflatten(-1, (3, self.HEADS, -1)).permute(2, 0, 3, 1, 4)
        weights = (query @ key.transpose(-1, -2) * key.shape[-1] ** -0.5).softmax(-1)
        return self.answer((weights @ value).transpose(1, 2).flatten(2))  # type: ignore[no-any-return]


class Trunk(nn.Module):
    """(clips, frames, width) to (clips, size), with frames weighted by how much they say."""

    def __init__(self, width: int, size: int, frames: int = FRAMES) -> None:
        super().__init__()
        self.position = nn.Parameter(0.02 * torch.randn(frames, width))
        kinds = (Convolution, Convolution, Attention, Convolution)
        self.layers = nn.Sequential(*(Residual(width, kind(width), 0.1) for kind in kinds), nn.LayerNorm(width))
        self.widen = nn.Sequential(nn.Linear(width, 3 * width), nn.GELU())
        self.weigh = nn.Linear(width, 1)
        self.head = nn.Sequential(
            nn.BatchNorm1d(3 * width),
            nn.Dropout(0.3),
            nn.Linear(3 * width, size, bias=False),
            nn.BatchNorm1d(size, affine=False),
        )

    def forward(self, frames: Tensor) -> Tensor:
        frames = self.layers(frames + self.position)
        pooled = self.weigh(frames).softmax(1).transpose(1, 2) @ self.widen(frames)
        return self.head(pooled[:, 0])  # type: ignore[no-any-return]


class FrameNetwork(nn.Module):
    """Readings to (clips, `FRAMES` / 2, width): two frames make one step, which halves the trunk's work."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.features = Features()
        wide, narrow = width * 3 // 4, width // 2
        self.hand = nn.Sequential(nn.Linear(HAND_FEATURES, wide), nn.GELU(), nn.Linear(wide, narrow), nn.GELU())
        self.join = nn.Sequential(nn.Linear(2 * (2 * narrow + PAIR_FEATURES), width), nn.LayerNorm(width))

    def forward(self, readings: Tensor) -> Tensor:
        with torch.autocast(readings.device.type, enabled=False):
            each, between = self.features(readings)
        return self.joined(each, between)

    def joined(self, each: Tensor, between: Tensor) -> Tensor:
        frames = torch.cat([self.hand(each).flatten(2), between], -1)
        return self.join(frames.reshape(-1, FRAMES // 2, 2 * frames.shape[2]))  # type: ignore[no-any-return]


class EncoderNetwork(nn.Module):
    """Readings (clips, `FRAMES`, `CHANNELS`) to unit vectors (clips, size)."""

    def __init__(self, width: int = 192, size: int = 256) -> None:
        super().__init__()
        self.size = size
        self.frames, self.trunk = FrameNetwork(width), Trunk(width, size, FRAMES // 2)

    def forward(self, readings: Tensor) -> Tensor:
        return F.normalize(self.trunk(self.frames(readings)).float(), dim=-1)
