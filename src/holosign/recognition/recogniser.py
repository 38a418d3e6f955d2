"""Recognition by example: an attempt is compared with a course's clips, with no training."""

import hashlib
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from holosign.errors import HolosignError
from holosign.motion.clip import SIDES, Clip, Flags, Floats
from holosign.motion.transforms import OPPOSITE, mirror
from holosign.recognition.encoder import Encoder, default_encoder
from holosign.recognition.feedback import hand_hint, hints_for
from holosign.recognition.gallery import Gallery, gallery_of
from holosign.recognition.preprocess import EncoderInput, ModalityMask, Place, preprocess
from holosign.recognition.results import Candidate, Example, Hand, Judgement, Recognition, StoredExample
from holosign.recognition.scoring import (
    HELD,
    cost_of_crossing,
    cost_of_sensors,
    cost_of_stillness,
    evidence_for,
    is_named,
    likeness,
    pooled,
    score_of,
)

# With this `lead`, an example and an attempt each show which hand is dominant.
ONE_SIDED = 0.5
# An attempt with the other hand gets at most this evidence, however well it is made.
OTHER_HAND_EVIDENCE = -0.5
TOO_ALIKE_EVIDENCE = 5.0
# Below this evidence for every example, hints lead to the first one, which is the one that learners are shown.
UNLIKE_EVIDENCE = -2.0
MODELS_KEPT = 256
# A held example is also compared with an attempt's last pose alone, at this cost in evidence.
PART_COST = 0.5


@dataclass(frozen=True, eq=False)
class _Matches:
    """How an attempt compares with each example."""

    evidence: Floats
    pairing: NDArray[np.intp]
    """The best of (example's reading, attempt's reading), as 2 * first + second."""
    other_hand: Flags
    attempts: list[EncoderInput]
    """As it was read for each example: whole, or only the pose that it settles into."""


class Recogniser:
    """Names and judges clips. A verdict depends on that sign's examples alone. Threads may share one."""

    def __init__(
        self, examples: Sequence[Example | StoredExample], cache: Path | None = None, encoder: Encoder | None = None
    ) -> None:
        self.signs = list(dict.fromkeys(example.sign for example in examples))
        self._numbers = {sign: number for number, sign in enumerate(self.signs)}
        self._examples = sorted(map(_stored, examples), key=lambda example: self._numbers[example.sign])
        self._sign_of = np.array([self._numbers[example.sign] for example in self._examples], int)
        self._starts = np.searchsorted(self._sign_of, np.arange(len(self.signs) + 1))
        self._mirrorable = np.array([example.mirrorable for example in self._examples], bool)
        self._encoder, self._cache = encoder or default_encoder(), cache
        self._galleries: dict[ModalityMask, Gallery] = {}
        self._lock = threading.Lock()
        self._shown = lru_cache(MODELS_KEPT)(self._read_example)

    def recognize(self, clip: Clip, hand: Hand = "auto", top: int = 0) -> Recognition:
        """The `top` likeliest signs, or all of them."""
        attempt = preprocess(clip)
        if attempt is None or not self.signs:
            return Recognition(None, [])
        evidence = pooled(self._match(attempt, hand, slice(None)).evidence, self._starts)
        order = np.argsort(-evidence, kind="stable")[: top or None]
        ranked = zip(order.tolist(), score_of(evidence[order]).tolist(), (evidence[order] > 0).tolist(), strict=True)
        candidates = [Candidate(self.signs[number], score, accepted) for number, score, accepted in ranked]
        return Recognition(candidates[0].sign if is_named(evidence) and not attempt.resting else None, candidates)

    def check(self, clip: Clip, sign: str, hand: Hand = "auto", explain_refusal: bool = True) -> Judgement:
        """Whether the clip is that sign, and what to change."""
        if sign not in self._numbers:
            raise HolosignError(f"the course has no sign '{sign}'")
        attempt = preprocess(clip)
        if attempt is None:
            return Judgement(sign, "unseen", 0.0)
        first, stop = self._starts[self._numbers[sign] :][:2]
        matches = self._match(attempt, hand, slice(first, stop))
        [evidence] = pooled(matches.evidence, np.array([0, stop - first]))
        score, best = float(score_of(evidence)), int(matches.evidence.argmax()) if evidence > UNLIKE_EVIDENCE else 0
        model, shown = self._shown(first + best)
        if shown is None or (evidence <= 0 and not explain_refusal):
            return Judgement(sign, "wrong", score)
        attempt = matches.attempts[best]
        if matches.other_hand[best]:
            wanted = OPPOSITE[attempt.side]
            hint = hand_hint("hand-other", wanted, attempt)
            return Judgement(sign, "wrong", score, (hint,), model if shown.side == wanted else mirror(model))
        shown_way, attempt_way = divmod(matches.pairing[best], 2)
        shown, attempt = shown.mirrored() if shown_way else shown, attempt.mirrored() if attempt_way else attempt
        hints = hints_for(attempt, shown, float(evidence))
        model = model if shown.side == attempt.side else mirror(model)
        return Judgement(sign, "wrong" if evidence <= 0 else "almost" if hints else "right", score, hints, model)

    def confusable(self) -> list[tuple[str, str]]:
        """Pairs of signs with examples too alike to tell apart, the most alike first."""
        if not self.signs:
            return []
        gallery = self._gallery(ModalityMask(True, True, Place.ON_BODY))
        found: dict[tuple[int, int], float] = {}
        for view, rows in gallery.views.items():
            vectors, signs = gallery.vectors[rows], self._sign_of[rows]
            usable = gallery.sides[rows] >= 0
            for index, sign in enumerate(signs.tolist()):
                alike = np.where(usable[:index], likeness(vectors[:index], vectors[index, :1])[..., 0], -9).max(1)
                evidence = evidence_for(alike, view, self._encoder.calibration)
                for other in np.flatnonzero((evidence > TOO_ALIKE_EVIDENCE) & (signs[:index] != sign)):
                    pair = signs[other], sign
                    found[pair] = max(found.get(pair, 0), evidence[other])
        return [(self.signs[a], self.signs[b]) for a, b in sorted(found, key=found.__getitem__, reverse=True)]

    def _read_example(self, index: int) -> tuple[Clip, EncoderInput | None]:
        clip = self._examples[index].load()
        return clip, preprocess(clip)

    def _gallery(self, view: ModalityMask) -> Gallery:
        with self._lock:
            if view not in self._galleries:
                self._galleries[view] = gallery_of(self._examples, view, self._encoder, self._cache)
            return self._galleries[view]

    def _match(self, attempt: EncoderInput, hand: Hand, among: slice) -> _Matches:
        """How the hands got into a held letter, such as from the letter before, is no part of it."""
        whole = self._match_reading(attempt, hand, among)
        held = self._gallery(attempt.view).strays[among] <= HELD
        if not held.any() or attempt.motion_amplitude <= HELD / 2 or (pose := attempt.last_hold()) is None:
            return whole
        part = self._match_reading(pose, hand, among)
        better = held & (part.evidence - PART_COST > whole.evidence)
        return _Matches(
            np.where(better, part.evidence - PART_COST, whole.evidence),
            np.where(better, part.pairing, whole.pairing),
            np.where(better, part.other_hand, whole.other_hand),
            [pose if is_better else attempt for is_better in better.tolist()],
        )

    def _match_reading(self, attempt: EncoderInput, hand: Hand, among: slice) -> _Matches:
        gallery, readings = self._gallery(attempt.view), attempt.both_ways()
        sides, vectors = gallery.sides[among], gallery.vectors[among]
        evidence = np.full((len(sides), 2, 2), -np.inf)
        crossing = (
            cost_of_crossing(gallery.leads[among])[..., None]
            + cost_of_crossing(np.array(attempt.hand_dominance))[: len(readings)]
        )
        for view, everywhere in gallery.views.items():
            if (rows := everywhere[among]).any():
                alike = likeness(vectors if rows.all() else vectors[rows], self._encoder.embed(readings, view))
                evidence[rows, :, : len(readings)] = evidence_for(
                    alike - crossing[rows], view, self._encoder.calibration
                )
        strays = gallery.strays[among]
        costs = cost_of_stillness(attempt.motion_amplitude, strays) + cost_of_sensors(
            attempt, gallery.filmed[among], strays
        )
        evidence -= costs[:, None, None]
        evidence[sides < 0] = -np.inf
        allowed = self._allowed(gallery, among, attempt, hand)
        other_hand = ~(allowed & np.isfinite(evidence)).any((1, 2))
        paired = np.where(allowed | other_hand[:, None, None], evidence, -np.inf).reshape(-1, 4)
        best = np.clip(paired.max(1), -30, np.where(other_hand, OTHER_HAND_EVIDENCE, np.inf))
        return _Matches(best, paired.argmax(1), other_hand, [attempt] * len(best))

    def _allowed(self, gallery: Gallery, among: slice, attempt: EncoderInput, hand: Hand) -> Flags:
        """(examples, example's reading, attempt's reading): the pairings that respect handedness."""
        sides, stated = gallery.sides[among, :, None], gallery.stated[among, None, None]
        own = np.array([SIDES.index(attempt.side), SIDES.index(OPPOSITE[attempt.side])])
        allowed = np.ones((len(sides), 2, 2), bool)
        if hand != "auto":
            one_sided = gallery.leads[among, None, None] >= ONE_SIDED
            dominant = np.where(one_sided, sides[:, :1], stated)
            allowed &= (own == SIDES.index(hand)) & ((dominant < 0) | (sides == dominant))
            if attempt.side != hand and attempt.hand_dominance >= ONE_SIDED:
                allowed &= ~one_sided
        return np.where(self._mirrorable[among, None, None], allowed, sides == own)


def _stored(example: Example | StoredExample) -> StoredExample:
    if isinstance(example, StoredExample):
        return example
    clip = example.clip
    digest = hashlib.sha256(repr((clip.observed, clip.dominant)).encode())
    for track in (clip.times, *clip.tracks().values()):
        digest.update(track.tobytes())
    return StoredExample(example.sign, digest.hexdigest(), lambda: clip, example.mirrorable)
