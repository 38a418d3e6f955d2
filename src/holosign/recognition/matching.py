"""How like each of a course's takes an attempt is, with either hand as dominant where handedness allows."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from holosign.motion.clip import SIDES, Flags, Floats
from holosign.motion.transforms import OPPOSITE
from holosign.recognition.encoder import Encoder, Encoding, similarity
from holosign.recognition.gallery import Gallery
from holosign.recognition.preprocess import EncoderInput, ModalityMask
from holosign.recognition.results import Hand
from holosign.recognition.tuning import TUNING

# With this `hand_dominance`, a take and an attempt each show which hand is dominant.
ONE_SIDED = 0.5


@dataclass(frozen=True, eq=False)
class Matches:
    """One form of an attempt against every take."""

    attempt: EncoderInput
    encodings: dict[ModalityMask, Encoding]
    """Of `attempt.both_ways()`."""
    similarity: Floats
    pairing: NDArray[np.intp]
    """The best of (take's way, attempt's way), as 2 * first + second."""
    other_hand: Flags
    """Whether the attempt is led by a hand that this take does not allow."""


def match(goes: Sequence[EncoderInput], hand: Hand, gallery: Gallery, mirrorable: Flags, encoder: Encoder) -> Matches:
    """`goes` are pooled, and the first stands for them all."""
    attempt = goes[0]
    encodings = {mask: encoder.embed_pooled([goes], mask)[0] for mask in gallery.masks}
    alike = np.full((len(mirrorable), 2, 2), -np.inf, np.float32)
    for mask, rows in gallery.masks.items():
        among, vectors = slice(None) if len(gallery.masks) == 1 else rows, encodings[mask].vectors
        alike[among, :, : len(vectors)] = similarity(gallery.vectors[among], vectors)
    alike[:, 1] -= TUNING.crossing_cost * gallery.hand_dominance[:, None]
    alike[:, :, 1] -= TUNING.crossing_cost * attempt.hand_dominance
    alike[gallery.sides < 0] = -np.inf
    other_hand = np.zeros(len(alike), bool)
    if hand != "auto" or not mirrorable.all():
        allowed = _allowed(attempt, hand, gallery, mirrorable)
        other_hand = np.asarray(~(allowed & np.isfinite(alike)).reshape(-1, 4).any(1))
        alike[~(allowed | other_hand[:, None, None])] = -np.inf
    paired = alike.reshape(-1, 4)
    pairing = paired.argmax(1)
    return Matches(attempt, encodings, paired[np.arange(len(paired)), pairing], pairing, other_hand)


def _allowed(attempt: EncoderInput, hand: Hand, gallery: Gallery, mirrorable: Flags) -> Flags:
    """(takes, take's way, attempt's way): the pairings that respect handedness."""
    sides = gallery.sides[:, :, None]
    own = np.array([SIDES.index(attempt.side), SIDES.index(OPPOSITE[attempt.side])])
    allowed = np.ones((len(sides), 2, 2), bool)
    if hand != "auto":
        one_sided = gallery.hand_dominance[:, None, None] >= ONE_SIDED
        dominant = np.where(one_sided, sides[:, :1], gallery.stated[:, None, None])
        allowed &= (own == SIDES.index(hand)) & ((dominant < 0) | (sides == dominant))
        if attempt.side != hand and attempt.hand_dominance >= ONE_SIDED:
            allowed &= ~one_sided
    return np.where(mirrorable[:, None, None], allowed, sides == own)
