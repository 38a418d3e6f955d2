"""The hints for an attempt, worst first."""

import numpy as np

from holosign.motion.clip import LEFT, RIGHT, Flags, Floats, Side
from holosign.motion.hand import FINGERS, palm_centres
from holosign.motion.transforms import OPPOSITE
from holosign.recognition.critic import FAULTS, Critique, benefit_of_doubt, default_critic
from holosign.recognition.differences import Difference, misplaced_thumb, misplacement, misspacing, unlike_fingers
from holosign.recognition.hints import hint_text
from holosign.recognition.preprocess import REST_LINE, EncoderInput, ModalityMask, Place
from holosign.recognition.results import Aspect, Hint
from holosign.recognition.scoring import stillness

MOST_HINTS = 3
# A further hint is given only if its odds are within this of the worst fault's.
NEARLY_AS_BAD = 2.0
# The critic saw few real clips with a wrong place, spacing or thumb and is timid there, so they are also measured.
MEASURES = {FAULTS.index("location"): misplacement}
HELD_MEASURES = {FAULTS.index("spread"): misspacing, FAULTS.index("thumb"): misplaced_thumb}
ODDS_PER_MEASURE = 5.0
# One hand held still is tracked well, and its shape is all there is to the sign: smaller faults count.
HELD_STRICTNESS = 2.0

_ASPECTS: dict[str, Aspect] = {"orientation": "orientation", "location": "location", "movement": "movement"}


def hints_for(attempt: EncoderInput, shown: EncoderInput, evidence: float) -> tuple[Hint, ...]:
    """Both readings take the same hand as dominant. An attempt that is refused always gets a hint."""
    hands = _count_hints(attempt, shown)
    critic = default_critic()
    critique = critic.compare(attempt, shown)
    working = (_working_share(attempt) > 0.3) & (_working_share(shown) > 0.3)
    judged = working[:, None] & _visible(attempt.view.shared_with(shown.view))
    odds = np.where(judged, critique.odds - benefit_of_doubt(np.array(evidence)), -np.inf)
    held = 0.0 if working[LEFT] else stillness(max(attempt.motion_amplitude, shown.motion_amplitude))
    if held:
        odds[RIGHT, : len(FINGERS)] += HELD_STRICTNESS * held * unlike_fingers(attempt, shown)
    for fault, measure in (MEASURES | HELD_MEASURES if held > 0.5 else MEASURES).items():
        if judged[RIGHT, fault]:
            measured = critic.tolerance + ODDS_PER_MEASURE * (min(measure(attempt, shown), 2) - 1)
            odds[RIGHT, fault] = max(odds[RIGHT, fault], measured)
    line = max(critic.tolerance, odds.max() - NEARLY_AS_BAD)
    if evidence <= 0 and not hands:
        line = min(line, odds.max())
    worst = [divmod(int(index), len(FAULTS)) for index in np.argsort(-odds, None)[:MOST_HINTS]]
    faults = [_hint(attempt, shown, critique, *where) for where in worst if odds[where] >= line and judged[where]]
    return (*hands, *faults)[:MOST_HINTS]


def hand_hint(code: str, side: Side, attempt: EncoderInput) -> Hint:
    middle = float(attempt.times[len(attempt.times) // 2])
    return Hint("hands", side, code, round(middle, 3), tuple(range(21)), hint_text(code, side))


def _visible(view: ModalityMask) -> Flags:
    """For each of `FAULTS`, whether both sensors could see it."""
    seen = dict.fromkeys([*FINGERS, "spread"], view.fingers)
    seen |= {"orientation": view.orientation, "movement": view.orientation, "location": view.place == Place.ON_BODY}
    return np.array([seen[fault] for fault in FAULTS])


def _working_share(reading: EncoderInput) -> Floats:
    """For each hand, the share of the sign's middle in which it is there and not at rest."""
    edge = len(reading.hands) // 6
    present = reading.presence[edge:-edge] > 0
    heights = np.where(present, palm_centres(reading.hands[edge:-edge])[..., 1], -np.inf)
    up = heights > np.minimum(heights.max(1, keepdims=True) - 0.17, REST_LINE - 0.03)
    return np.asarray(up.mean(0))


def _count_hints(attempt: EncoderInput, shown: EncoderInput) -> list[Hint]:
    """A hand too few or too many. Trackers often lose a hand for a while, so only its whole absence counts."""
    own, wanted = _working_share(attempt), _working_share(shown)
    for hand in (RIGHT, LEFT):
        if own[hand] == 0 and wanted[hand] >= 0.4:
            return [hand_hint("hand-missing", _side(attempt, hand), attempt)]
        if wanted[hand] == 0 and own[hand] >= 0.9 and abs(attempt.hand_dominance) < 0.5:
            return [hand_hint("hand-extra", _side(attempt, hand), attempt)]
    return []


def _side(attempt: EncoderInput, hand: int) -> Side:
    return attempt.side if hand == RIGHT else OPPOSITE[attempt.side]


def _hint(attempt: EncoderInput, shown: EncoderInput, critique: Critique, hand: int, fault: int) -> Hint:
    own_weights = (critique.focus[:, hand, fault] + 1e-9) * (attempt.presence[:, hand] > 0)
    shown_weights = (own_weights @ critique.alignment + 1e-9) * (shown.presence[:, hand] > 0)
    difference = Difference(attempt, shown, hand, own_weights / own_weights.sum(), shown_weights / shown_weights.sum())
    code, joints = difference.advice(FAULTS[fault])
    side, time = _side(attempt, hand), round(float(attempt.times[own_weights.argmax()]), 3)
    return Hint(_ASPECTS.get(FAULTS[fault], "handshape"), side, code, time, joints, hint_text(code, side))
