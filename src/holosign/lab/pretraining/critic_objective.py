"""The critic learns from pairs of signers making one sign, with a mistake put into most pairs."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from holosign.lab.pretraining.augment import Chance, refilmed, resigned, retimed, sampled
from holosign.lab.pretraining.batch import Batch
from holosign.lab.pretraining.calibration import compare_all
from holosign.lab.pretraining.corpus import Generated, Numbers, Recorded
from holosign.lab.pretraining.critic_network import CriticNetwork
from holosign.lab.pretraining.export import Embedder
from holosign.lab.pretraining.faults import with_faults
from holosign.lab.pretraining.stepping import Objective
from holosign.recognition.preprocess import FRAMES, Place

# A word's clips include other variants and failed tracking: only this share of its pairs counts as right.
TRUSTED = 0.65
# A change of less than this, on the scale on which 1 is a mistake, is none. Between the two, nothing is taught.
HARMLESS = 0.5


def right_pairs(embedder: Embedder, recorded: Recorded) -> Numbers:
    """(pairs, 3): two signers' clips of a word, and whether the second is to be mirrored."""
    compared = compare_all(embedder, recorded.located, recorded.leads)
    first, second = np.nonzero(
        (recorded.words[:, None] == recorded.words) & (recorded.signers[:, None] != recorded.signers)
    )
    alike = compared.likeness[first, second]
    return np.stack([first, second, compared.mirrored[first, second]], 1)[alike >= np.quantile(alike, 1 - TRUSTED)]


class CriticObjective(Objective):
    rate, decay = 3e-3, 0.05
    generated_share = 0.2

    def __init__(
        self, network: CriticNetwork, recorded: Recorded, pairs: Numbers, generated: Generated, batch: int, device: str
    ) -> None:
        super().__init__()
        self.network, self._batch = network, batch
        # Few pairs can show a wrong place, so those are drawn more often.
        located = (recorded.located[pairs[:, :2], 0, -1] == Place.ON_BODY).all(1)
        arrays = (
            recorded.located,
            np.concatenate([pairs, *[pairs[located]] * 3]),
            generated.readings,
            generated.pairs,
            generated.faults,
        )
        self._clips, self._pairs, self._generated, self._minimal_pairs, self._differences = (
            torch.as_tensor(each, device=device) for each in arrays
        )
        self.to(device)

    def forward(self) -> Tensor:
        made_up = round(self.generated_share * self._batch / 2)
        attempts, examples = (
            retimed(Batch.of(torch.cat(parts)), strength=0.5)
            for parts in zip(self._recorded_pairs(self._batch - 2 * made_up), self._same_made_up(made_up), strict=True)
        )
        view = torch.minimum(attempts.view, examples.view)
        attempts, examples, sizes = with_faults(
            attempts._replace(view=view), examples._replace(view=view), self._donors(len(view))
        )
        first, second, differences = self._different_made_up(made_up)
        pair = [
            Batch.of(torch.cat([faulty.readings(), other.readings()]))
            for faulty, other in ((attempts, first), (examples, second))
        ]
        sizes = torch.cat([sizes, torch.stack([torch.full_like(differences, 0.7), differences], 1)])
        return self._loss(pair[0], pair[1], sizes)

    def _loss(self, first: Batch, second: Batch, sizes: Tensor) -> Tensor:
        chance = Chance(sizes)
        fingers, place = ~chance.happens(0.05), first.view[:, 2] * ((sizes[..., 7].sum(1) > 0) | chance.happens(0.85))
        view = torch.stack([first.view[:, 0] * fingers, first.view[:, 1], place], 1)
        first, second = (_varied(each._replace(view=view)) for each in (first, second))
        swap = chance.happens(0.35)  # either may be the one that was changed
        with self.mixed_precision():
            odds = self.network(first.where(swap, second).readings(), second.where(swap, first).readings())[0]
        sizes = torch.cat([sizes[..., :6] * fingers[:, None, None], sizes[..., 6:]], -1)
        taught = (sizes >= 1) | (sizes < HARMLESS)
        return (
            (F.binary_cross_entropy_with_logits(odds, (sizes >= 1).float(), reduction="none") * taught)
            .sum((1, 2))
            .mean()
        )

    def _any(self, size: int, count: int) -> Tensor:
        return torch.randint(size, (count,), device=self._pairs.device)

    def _performed(self, signs: Tensor) -> Tensor:
        return self._generated[signs, self._any(self._generated.shape[1], len(signs))].float()

    def _recorded_pairs(self, count: int) -> tuple[Tensor, Tensor]:
        first, second, mirrored = self._pairs[self._any(len(self._pairs), count)].unbind(1)
        other = Batch.of(self._clips[second].float())
        return self._clips[first].float(), other.where(mirrored > 0, other.mirrored()).readings()

    def _same_made_up(self, count: int) -> tuple[Tensor, Tensor]:
        signs = self._any(len(self._generated), count)
        return self._performed(signs), self._performed(signs)

    def _different_made_up(self, count: int) -> tuple[Batch, Batch, Tensor]:
        chosen = self._any(len(self._minimal_pairs), count)
        first, second = (retimed(Batch.of(self._performed(signs))) for signs in self._minimal_pairs[chosen].unbind(1))
        return first, second, self._differences[chosen]

    def _donors(self, count: int) -> Tensor:
        made_up = self._performed(self._any(len(self._generated), count))
        recorded = self._clips[self._any(len(self._clips), count)].float()
        hands = [Batch.of(each).hands[:, each.shape[1] // 2, 1] for each in (made_up, recorded)]
        usable = hands[1].abs().sum((1, 2), keepdim=True) > 0
        return torch.where(Chance(made_up).happens(0.4, 1, 1) & usable, hands[1], hands[0])


def _varied(batch: Batch) -> Batch:
    """Edits are made after a clip was read, so its pace is varied again."""
    even = torch.linspace(0, 1, FRAMES, device=batch.hands.device)
    batch = sampled(batch, even + 0.03 * Chance(batch.hands).normal(1) * (torch.pi * even).sin())
    return refilmed(resigned(batch, 0.4), 0.4)
