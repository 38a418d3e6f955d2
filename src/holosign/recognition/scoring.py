"""From vectors to decisions.

Evidence is in natural log odds, and zero at the line between accepted and refused.
"""

import numpy as np
from numpy.typing import NDArray

from holosign.motion.clip import Flags, Floats
from holosign.recognition.encoder import Calibration
from holosign.recognition.preprocess import EncoderInput, ModalityMask

# Each doubling of a sign's examples gives a wrong attempt more chances, and so raises the line this much.
TAKES_COST = 0.7
# A held handshape has no movement to confirm it, and needs more evidence: more again for a sign that moves.
STILL_COST, MISSING_MOVEMENT_COST = 3.2, 4.0
# A filmed clip and a written or 3D one look less alike than two filmed ones, above all than two held handshapes.
OTHER_SENSOR_COST, SAME_TRACKER_COST = -0.9, 1.2
# `EncoderInput.motion_amplitude` of a held sign, of one that is surely not held, and of one that plainly moves.
HELD, UNSTEADY, MOVING = 0.006, 0.015, 0.025
# For reading the less busy hand as dominant, for each unit of `EncoderInput.hand_dominance`.
CROSSING_COST = 0.2
# A clip is named if its best sign outweighs all the rest together with "none of these", which has this evidence.
UNKNOWN_EVIDENCE = 3.1
NAMING_MARGIN = 0.3


def likeness(examples: Floats, attempts: Floats) -> Floats:
    """(..., size) and (attempts, size) to (..., attempts): the cosine, less what any plain sign would get."""
    asked = np.concatenate([attempts[:, :-1], -np.ones_like(attempts[:, -1:])], 1)
    alike = examples.reshape(-1, asked.shape[1]) @ asked.T - attempts[:, -1]
    return np.asarray(alike.reshape(*examples.shape[:-1], len(attempts)))


def evidence_for(alike: Floats, view: ModalityMask, calibration: Calibration) -> Floats:
    return (alike - calibration.accept[view.kind]) / calibration.spread[view.kind]


def stillness(stray: float) -> float:
    return float(np.interp(stray, (HELD, UNSTEADY), (1, 0)))


def cost_of_stillness(attempt: float, examples: Floats) -> Floats:
    """From the strays of an attempt and of each example."""
    still, moving = stillness(attempt), np.interp(examples, (UNSTEADY, MOVING), (0, 1))
    return np.asarray(still * (STILL_COST + still * MISSING_MOVEMENT_COST * moving))


def cost_of_sensors(attempt: EncoderInput, filmed: Flags, strays: Floats) -> Floats:
    """For each example, from whether it was filmed and from its stray."""
    if not attempt.filmed:
        return np.asarray(OTHER_SENSOR_COST * filmed)
    return np.where(
        filmed, SAME_TRACKER_COST * stillness(attempt.motion_amplitude) * (strays <= HELD), OTHER_SENSOR_COST
    )


def cost_of_crossing(leads: Floats) -> Floats:
    """(..., 2) in likeness, for a clip's two readings: the busier hand is usually the dominant one."""
    return np.asarray(CROSSING_COST * leads[..., None] * np.arange(2))


def pooled(evidence: Floats, starts: NDArray[np.intp]) -> Floats:
    """The evidence for each sign, whose examples run from one of `starts` to the next."""
    return np.asarray(np.maximum.reduceat(evidence, starts[:-1]) - TAKES_COST * np.log2(np.diff(starts).clip(max=4)))


def score_of(evidence: Floats) -> Floats:
    """From 0 to 1, and 0.5 at the line."""
    return np.asarray(1 / (1 + np.exp(-evidence / 2)))


def is_named(evidence: Floats) -> bool:
    best = evidence.argmax()
    rivals = np.logaddexp.reduce(np.append(np.delete(evidence, best), UNKNOWN_EVIDENCE))
    return bool(evidence[best] - rivals > NAMING_MARGIN)
