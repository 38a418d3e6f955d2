"""Pieces of network that several recipes share."""

from collections.abc import Iterable

import torch
from torch import Tensor, nn


def lstm(inputs: int, width: int, bidirectional: bool = False) -> nn.LSTM:
    """An LSTM that starts as Keras's does, which most of the papers used: it begins by remembering."""
    layer = nn.LSTM(inputs, width, batch_first=True, bidirectional=bidirectional)
    for name, values in layer.named_parameters():
        if name.startswith("weight_ih"):
            nn.init.xavier_uniform_(values)
        elif name.startswith("weight_hh"):
            nn.init.orthogonal_(values)
        else:
            nn.init.zeros_(values)
            nn.init.constant_(values[width : 2 * width], 0.5)  # the forget gate, whose two biases add up
    return layer


class Standardise(nn.Module):
    """Gives each channel the mean 0 and spread 1 that it has in the training clips. Missing becomes 0."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.mean = nn.Buffer(torch.zeros(channels))
        self.spread = nn.Buffer(torch.ones(channels))

    def adapt(self, batches: Iterable[Tensor]) -> None:
        sums = torch.zeros(3, len(self.mean), dtype=torch.float64, device=self.mean.device)
        for batch in batches:
            values = batch.flatten(0, -2).double()
            sums += torch.stack([values.isfinite().sum(0), values.nansum(0), values.square().nansum(0)])
        mean, square = sums[1:] / sums[0].clamp(min=1)
        spread = (square - mean.square()).clamp(min=0).sqrt()
        self.mean.copy_(mean)
        self.spread.copy_(torch.where(spread > 1e-6 * (1 + mean.abs()), spread, 1))

    def forward(self, values: Tensor) -> Tensor:
        standard = (values - self.mean) / self.spread
        return torch.where(standard.isnan(), 0, standard)
