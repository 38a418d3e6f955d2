"""The encoder learns by telling the pretraining's signs apart, each from a direction of its own."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, replace

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from holosign.lab.pretraining.augment import Chance, augment
from holosign.lab.pretraining.batch import Batch
from holosign.lab.pretraining.corpus import Generated, Recorded
from holosign.lab.pretraining.network import EncoderNetwork
from holosign.lab.pretraining.stepping import Objective

Features = tuple[Tensor, Tensor]


@dataclass(frozen=True)
class Regimen:
    decay: float
    sharpness: float
    variation: float
    blended: float
    """The share of clips that are blended with another sign's."""


# One network learns fine distinctions and one is kept smooth. They err differently, so the encoder is both.
SHARP, SMOOTH = Regimen(0.1, 20.0, 1.0, 0.0), Regimen(0.4, 13.0, 1.25, 0.5)
BLENDED_WITH_TEACHER = 0.8


class EncoderObjective(Objective):
    rate, margin, smoothing = 4e-3, 0.05, 0.1
    generated_share = 0.17

    def __init__(
        self,
        network: EncoderNetwork,
        regimen: Regimen,
        recorded: Recorded,
        generated: Generated,
        batch: int,
        device: str,
    ) -> None:
        super().__init__()
        self.network, self.decay, self._regimen, self._batch = network, regimen.decay, regimen, batch
        self._teacher: Callable[[Features, Tensor], Tensor] | None = None
        self._word_count = int(recorded.words.max()) + 1
        self.centres = nn.Parameter(0.05 * torch.randn(self._word_count + len(generated.readings), network.size))
        arrays = recorded.framed, recorded.located, recorded.leads, recorded.words, generated.readings
        self._framed, self._located, self._leads, self._words, self._generated = (
            torch.as_tensor(each, device=device) for each in arrays
        )
        self.to(device)

    def teach_itself(self) -> None:
        """From now on, half of each target is what the network says today.

        Some words share one sign and some have several. The labels deny that, and long training would follow them.
        """
        self._regimen = replace(self._regimen, blended=BLENDED_WITH_TEACHER)
        network, centres = deepcopy(self.network).eval(), self.centres.detach().clone()
        self._teacher = torch.no_grad()(lambda *blend: self._cosines(network, centres, *blend))

    def forward(self) -> Tensor:
        made_up = round(self.generated_share * self._batch)
        recorded, generated = self._draw_recorded(self._batch - made_up), self._draw_generated(made_up)
        readings, signs = (torch.cat(parts) for parts in zip(recorded, generated, strict=True))
        features, chance = self.network.frames.features(augment(readings, self._regimen.variation)), Chance(readings)
        foreign = 0.5 * chance.uniform(1) * chance.happens(self._regimen.blended, 1)
        cosines = self._cosines(self.network, self.centres, features, foreign)
        own = torch.zeros_like(cosines).scatter_(1, signs[:, None], 1.0)
        targets = own.lerp(own.roll(1, 0), foreign)
        logits = self._regimen.sharpness * (cosines - self.margin * targets)
        if self._teacher:
            targets = (targets + (self._regimen.sharpness * self._teacher(features, foreign)).softmax(1)) / 2
        return F.cross_entropy(logits, targets, label_smoothing=self.smoothing)

    def _cosines(self, network: EncoderNetwork, centres: Tensor, features: Features, foreign: Tensor) -> Tensor:
        """To each sign, of clips blended with the share `foreign` of the one before them in the batch."""
        with self.mixed_precision():
            frames = network.frames.joined(*features).float()
            vectors = network.trunk(frames.lerp(frames.roll(1, 0), foreign[..., None]))
        return F.normalize(vectors.float(), dim=-1) @ F.normalize(centres, dim=-1).T

    def _draw_recorded(self, count: int) -> tuple[Tensor, Tensor]:
        clips = torch.randint(len(self._words), (count,), device=self._words.device)
        chance = Chance(clips)
        batch = Batch.of(torch.where(chance.happens(0.65, 1, 1), self._located[clips], self._framed[clips]).float())
        # Where both hands work about as hard, the wrong one may have been read as dominant.
        unsure = chance.uniform() < 0.5 * (1 - self._leads[clips] / 0.6)
        return batch.where(unsure, batch.mirrored()).readings(), self._words[clips]

    def _draw_generated(self, count: int) -> tuple[Tensor, Tensor]:
        signs, takes = (torch.randint(size, (count,), device=self._words.device) for size in self._generated.shape[:2])
        return self._generated[signs, takes].float(), self._word_count + signs
