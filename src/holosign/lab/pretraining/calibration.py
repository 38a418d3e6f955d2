"""Thresholds and figures from the words that were set aside."""

from dataclasses import dataclass

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression

from holosign.lab.pretraining.augment import sampled
from holosign.lab.pretraining.batch import Batch
from holosign.lab.pretraining.corpus import Recorded
from holosign.lab.pretraining.critic_network import CriticNetwork
from holosign.lab.pretraining.export import Embedder
from holosign.motion.clip import Flags, Floats
from holosign.recognition.critic import benefit_of_doubt
from holosign.recognition.encoder import Calibration
from holosign.recognition.preprocess import CLEAR_LEAD, FRAMES, ModalityMask, Place
from holosign.recognition.scoring import cost_of_crossing, evidence_for, likeness

# The share of attempts at another sign that is accepted, and of accepted right ones that gets a hint.
WRONG_ACCEPTED = 0.045
NEEDLESS_HINTS = 0.045

WHOLE = ModalityMask(True, True, Place.FRAMED)
VIEWS = (WHOLE, ModalityMask(False, True, Place.FRAMED), ModalityMask(True, False, Place.UNKNOWN))


@dataclass(frozen=True)
class Comparison:
    likeness: Floats
    """(clips, clips)"""
    mirrored: Flags
    """Whether two clips are most alike with opposite hands read as dominant."""


@torch.no_grad()
def compare_all(embedder: Embedder, readings: Floats, leads: Floats, view: ModalityMask | None = None) -> Comparison:
    parts = []
    for part in torch.as_tensor(readings).split(256):
        batch = Batch.of(part.to(embedder.device).float())
        batch = sampled(batch, torch.linspace(0, 1, FRAMES).to(batch.hands).expand(len(part), -1))
        if view:
            batch = batch._replace(view=torch.minimum(batch.view, torch.tensor(view).to(batch.view)))
        parts.append(torch.stack([embedder.eval()(each.readings()) for each in (batch, batch.mirrored())]))
    vectors, mirror_images = torch.cat(parts, 1).cpu().numpy()
    direct = likeness(vectors, vectors)
    crossed = np.where(leads < CLEAR_LEAD, likeness(vectors, mirror_images) - cost_of_crossing(leads)[:, 1], -9)
    crossed = np.maximum(crossed, crossed.T)
    return Comparison(np.maximum(direct, crossed), crossed > direct)


def same_sign(held_out: Recorded) -> Flags:
    """(clips, clips): whether they are one sign by two signers."""
    word, signer, variant = (each[:, None] == each for each in (held_out.words, held_out.signers, held_out.variants))
    return np.asarray(word & variant & ~signer)


def calibrate(embedder: Embedder, held_out: Recorded) -> Calibration:
    right, wrong = same_sign(held_out), held_out.words[:, None] != held_out.words
    accept, spread = {}, {}
    for view in VIEWS:
        alike = compare_all(embedder, held_out.framed, held_out.leads, view).likeness
        accept[view.kind] = float(np.quantile(alike[wrong], 1 - WRONG_ACCEPTED))
        fitted = LogisticRegression(C=1e4).fit(alike[right | wrong][:, None], right[right | wrong])
        spread[view.kind] = float(1 / max(fitted.coef_[0, 0], 1))
    return Calibration(accept, spread)


def one_shot_accuracy(alike: Floats, held_out: Recorded, signs: int = 100, draws: int = 50) -> float:
    """Top-1 in courses of one example a sign, on other signers."""
    rng, right, hits = np.random.default_rng(0), same_sign(held_out), []
    for _ in range(draws):
        shuffled = rng.permutation(len(alike))
        examples = rng.permutation(shuffled[np.unique(held_out.words[shuffled], return_index=True)[1]])[:signs]
        queries, truths = np.nonzero(right[:, examples])
        hits.append(alike[queries][:, examples].argmax(1) == truths)
    return float(np.concatenate(hits).mean())


@torch.no_grad()
def tolerance_of(critic: CriticNetwork, embedder: Embedder, calibration: Calibration, held_out: Recorded) -> float:
    """The odds that all but `NEEDLESS_HINTS` of the accepted right attempts stay under."""
    compared = compare_all(embedder, held_out.located, held_out.leads)
    evidence = evidence_for(compared.likeness, WHOLE, calibration)
    first, second = np.nonzero(same_sign(held_out) & (evidence > 0))
    if not len(first):
        return 0.0
    attempts, examples = (
        Batch.of(torch.as_tensor(held_out.located[clips]).to(embedder.device).float()) for clips in (first, second)
    )
    examples = examples.where(
        torch.as_tensor(compared.mirrored[first, second], device=examples.hands.device), examples.mirrored()
    )
    view = torch.minimum(attempts.view, examples.view)
    parts = zip(*(each._replace(view=view).readings().split(256) for each in (attempts, examples)), strict=True)
    odds = torch.cat([critic.eval()(*part)[0] for part in parts]).amax((1, 2)).cpu().numpy()
    return float(np.quantile(odds - benefit_of_doubt(evidence[first, second]), 1 - NEEDLESS_HINTS))
