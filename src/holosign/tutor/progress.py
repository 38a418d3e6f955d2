"""What a learner's attempts add up to."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta, tzinfo
from typing import Literal, NamedTuple

from holosign.motion.clip import Side
from holosign.recognition.results import Aspect
from holosign.tutor.attempts import GRADED_MODES
from holosign.tutor.schedule import memory_of
from holosign.tutor.tables import Attempt

MASTERED_DAYS = 21
RECENT_ATTEMPTS = 20
"""Usual faults come from this many of a sign's last attempts, so that a mended one drops out."""
PRACTICE_SIZE = 8

Stage = Literal["new", "trying", "learned", "mastered"]


class Fault(NamedTuple):
    aspect: Aspect
    hand: Side
    code: str


@dataclass(frozen=True)
class SignProgress:
    attempts: int
    accepted: int
    stage: Stage
    due: date
    faults: Counter[Fault]
    """How often each was the worst fault of an attempt."""


def progress_by_sign(attempts: Iterable[Attempt], zone: tzinfo) -> dict[str, SignProgress]:
    """From one learner's attempts in one course, by the id of each sign that they have tried."""
    by_sign = defaultdict(list)
    for attempt in sorted(attempts, key=lambda attempt: attempt.at):
        if attempt.mode in GRADED_MODES:
            by_sign[attempt.sign].append(attempt)
    return {sign: _progress(own, zone) for sign, own in by_sign.items()}


def _progress(attempts: list[Attempt], zone: tzinfo) -> SignProgress:
    memory = memory_of(attempts, zone)
    accepted = sum(attempt.outcome != "wrong" for attempt in attempts)
    stage: Stage = "trying" if not accepted else "mastered" if memory.stability >= MASTERED_DAYS else "learned"
    return SignProgress(len(attempts), accepted, stage, memory.due, usual_faults(attempts))


def usual_faults(attempts: Sequence[Attempt]) -> Counter[Fault]:
    """From one learner's attempts at one sign, the oldest first."""
    worst = [each.hints[0] for each in attempts[-RECENT_ATTEMPTS:] if each.hints and each.outcome != "right"]
    return Counter(Fault(hint["aspect"], hint["hand"], hint["code"]) for hint in worst)


def due_signs(progress: Mapping[str, SignProgress], today: date) -> list[str]:
    """The longest overdue first."""
    return sorted((sign for sign, own in progress.items() if own.due <= today), key=lambda sign: progress[sign].due)


def signs_to_practise(signs: Sequence[str], progress: Mapping[str, SignProgress]) -> list[str]:
    """Those never yet accepted, in the course's order, and then those accepted least often."""

    def success(sign: str) -> float:
        return progress[sign].accepted / (progress[sign].attempts + 1) if sign in progress else 0

    return sorted(signs, key=success)[:PRACTICE_SIZE]


def streak(active_days: set[date], today: date) -> int:
    """Days in a row with an attempt. It stands until today is over."""
    last = today if today in active_days else today - timedelta(1)
    length = 0
    while last - timedelta(length) in active_days:
        length += 1
    return length
