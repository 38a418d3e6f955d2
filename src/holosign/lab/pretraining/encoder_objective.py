"""The encoder learns by telling the pretraining's signs apart, each from a direction of its own."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from holosign.lab.pretraining.augment import Chance, augment
from holosign.lab.pretraining.batch import Batch
from holosign.lab.pretraining.corpus import Generated, Recorded
from holosign.lab.pretraining.network import EncoderNetwork
from holosign.lab.pretraining.stepping import Objective


class EncoderObjective(Objective):
    rate, decay = 4e-3, 0.1
    sharpness, margin, smoothing = 20.0, 0.05, 0.1
    generated_share = 0.17

    def __init__(
        self, network: EncoderNetwork, recorded: Recorded, generated: Generated, batch: int, device: str
    ) -> None:
        super().__init__()
        self.network, self._batch = network, batch
        self._word_count = int(recorded.words.max()) + 1
        self.centres = nn.Parameter(0.05 * torch.randn(self._word_count + len(generated.readings), network.size))
        arrays = recorded.framed, recorded.located, recorded.leads, recorded.words, generated.readings
        self._framed, self._located, self._leads, self._words, self._generated = (
            torch.as_tensor(each, device=device) for each in arrays
        )
        self.to(device)

    def forward(self) -> Tensor:
        made_up = round(self.generated_share * self._batch)
        recorded, generated = self._draw_recorded(self._batch - made_up), self._draw_generated(made_up)
        readings, signs = (torch.cat(parts) for parts in zip(recorded, generated, strict=True))
        return self._loss(augment(readings), signs)

    def _loss(self, readings: Tensor, signs: Tensor) -> Tensor:
        with self.mixed_precision():
            vectors = self.network(readings)
        cosines = vectors @ F.normalize(self.centres, dim=-1).T
        margins = torch.zeros_like(cosines).scatter_(1, signs[:, None], self.margin)
        return F.cross_entropy(self.sharpness * (cosines - margins), signs, label_smoothing=self.smoothing)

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
