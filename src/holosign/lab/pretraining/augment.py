"""The same signs by other people, through other cameras. Nothing here waits for the device."""

import torch
from torch import Tensor

from holosign.lab.pretraining.batch import Batch, per_clip, turned
from holosign.motion.body import WRIST_DEPTH
from holosign.recognition.preprocess import FRAMES, Place


class Chance:
    """Random numbers for each clip of a batch."""

    def __init__(self, like: Tensor) -> None:
        self.clips, self.device = len(like), like.device

    def uniform(self, *shape: int) -> Tensor:
        return torch.rand(self.clips, *shape, device=self.device)

    def normal(self, *shape: int) -> Tensor:
        return torch.randn(self.clips, *shape, device=self.device)

    def happens(self, probability: float, *shape: int) -> Tensor:
        return self.uniform(*shape) < probability

    def vectors(self, x: float, y: float, z: float, *shape: int) -> Tensor:
        return torch.stack([spread * self.normal(*shape) for spread in (x, y, z)], -1)


def augment(readings: Tensor, strength: float = 1.0) -> Tensor:
    """Readings of any length to varied ones of `FRAMES`."""
    batch = retimed(Batch.of(readings), strength)
    return narrowed(with_lost_hands(refilmed(resigned(batch, strength), strength))).readings()


def sampled(batch: Batch, at: Tensor) -> Batch:
    """Each clip at its own shares, from 0 to 1, of its length."""
    place = at.clamp(0, 1) * (batch.hands.shape[1] - 1)
    clips = torch.arange(len(at), device=at.device)[:, None]
    before, after, nearest = place.floor().long(), place.ceil().long(), place.round().long()
    both = (batch.presence[clips, before] * batch.presence[clips, after]) > 0
    share = torch.where(both, place.frac()[..., None], (nearest - before)[..., None])[..., None, None]
    hands = torch.lerp(batch.hands[clips, before], batch.hands[clips, after], share)
    return Batch(hands, batch.presence[clips, nearest], batch.view)


def retimed(batch: Batch, strength: float = 1.0) -> Batch:
    """Cropped, at an uneven pace, and sometimes from a slow camera."""
    chance = Chance(batch.hands)
    start, end = 0.27 * chance.uniform(1) ** 2, 1 - 0.27 * chance.uniform(1) ** 2
    even = torch.linspace(0, 1, FRAMES, device=chance.device)
    bends = sum(0.05 * strength / k * chance.normal(1) * (k * torch.pi * even).sin() for k in (1, 2, 3))
    batch = sampled(batch, start + (end - start) * (even + bends))
    knots = 10
    shots = torch.linspace(0, 1, knots, device=chance.device) + (chance.uniform(knots) - 0.5) / knots
    return batch.where(chance.happens(0.12), sampled(sampled(batch, shots), even.expand(chance.clips, -1)))


def resigned(batch: Batch, strength: float = 1.0) -> Batch:
    """By another person: other hands, held a little otherwise, moving more or less."""
    chance, present = Chance(batch.hands), (batch.presence > 0)[..., None, None]
    centre = (batch.hands[..., :1, :] + batch.hands[..., 9:10, :]) / 2
    local = batch.hands - centre
    fingers = local[..., 1:, :].unflatten(3, (5, 4))
    reach = fingers - fingers[..., :1, :]
    reach = reach * (1 + strength * (0.05 * chance.normal(1, 1, 1, 1, 1) + 0.03 * chance.normal(1, 1, 5, 1, 1)))
    reach = turned(reach, 0.05 * strength * chance.normal(1, 2, 5, 1, 3))
    local = torch.cat([local[..., :1, :], (fingers[..., :1, :] + reach).flatten(3, 4)], 3)
    local = turned(local, 0.11 * strength * chance.normal(1, 2, 1, 3)) * (0.08 * chance.normal(1, 1, 1, 1)).exp()
    local = local + 0.001 * strength * chance.normal(1, 2, 21, 3)
    local = local + 0.0015 * chance.uniform(1, 1, 1, 1) * torch.randn_like(local)
    mean = (centre * present).sum(1, keepdim=True) / present.sum(1, keepdim=True).clamp(min=1)
    path = (centre - mean) * (0.2 * strength * chance.normal(1, 1, 1, 1)).exp()
    return batch._replace(hands=local + mean + path + 0.008 * strength * chance.normal(1, 2, 1, 3))


def refilmed(batch: Batch, strength: float = 1.0) -> Batch:
    """From another angle, through another lens, framed otherwise."""
    chance = Chance(batch.hands)
    wrists = batch.hands[..., :1, :]
    angle = strength * chance.vectors(0.12, 0.2, 0.07, 1, 1, 1)
    stretch = (strength * chance.vectors(0.09, 0.04, 0.17, 1, 1, 1)).exp()
    local = turned(batch.hands - wrists, angle) * stretch
    level = torch.cat([wrists[..., :2], torch.zeros_like(wrists[..., 2:]) + 0.4 * WRIST_DEPTH], -1)
    framed = batch.view[:, 2] != Place.ON_BODY
    shift = torch.where(framed, torch.where(chance.happens(0.25), 0.12, 0.03), 0.015)
    moved = turned(level, angle) * stretch + per_clip(shift, wrists) * chance.normal(1, 1, 1, 3)
    return batch._replace(hands=local + moved)


def with_lost_hands(batch: Batch) -> Batch:
    """A tracker loses a hand for a while, the other hand most often."""
    chance = Chance(batch.hands)
    even = torch.linspace(0, 1, batch.hands.shape[1], device=chance.device)[:, None]
    lost = ((even - chance.uniform(1, 1)).abs() < 0.4 * chance.uniform(1, 1)) & chance.happens(0.15, 1, 1)
    other = torch.where(lost | chance.happens(0.04, 1, 1), 0, batch.presence[..., :1])
    presence = torch.cat([other, batch.presence[..., 1:]], -1)
    steady = chance.happens(0.3, 1, 1)
    return batch._replace(presence=torch.where(steady, presence.ceil(), presence))


def narrowed(batch: Batch) -> Batch:
    """As a sensor that sees less would give it."""
    chance = Chance(batch.hands)
    fingers, oriented, place = batch.view.unbind(1)
    kind = chance.uniform()
    fingers, oriented = fingers * (kind > 0.06), oriented * (kind < 0.95)
    place = torch.where(chance.happens(0.2), place.clamp(max=Place.FRAMED), place)
    return batch._replace(view=torch.stack([fingers, oriented, place * oriented * chance.happens(0.85)], 1))
