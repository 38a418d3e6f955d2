"""What a learner's attempts add up to."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta, tzinfo
from typing import Any, Literal, NamedTuple, get_args

from fsrs import Rating

from holosign.motion.clip import Side
from holosign.recognition.hints import hint_text
from holosign.recognition.results import Aspect
from holosign.tutor.attempts import GRADED_MODES
from holosign.tutor.schedule import Review, memory_of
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


def progress_by_sign(attempts: Iterable[Attempt], zone: tzinfo, today: date) -> dict[str, SignProgress]:
    """From one learner's attempts in one course, by the id of each sign that they have tried."""
    by_sign = defaultdict(list)
    for attempt in sorted(attempts, key=lambda attempt: (not attempt.misdated, attempt.at)):
        if attempt.mode in GRADED_MODES:
            by_sign[attempt.sign].append(attempt)
    return {sign: _progress(own, zone, today) for sign, own in by_sign.items()}


def _progress(attempts: list[Attempt], zone: tzinfo, today: date) -> SignProgress:
    memory = memory_of((Review(each.at.astimezone(zone).date(), _rating(each)) for each in attempts), today)
    accepted = sum(attempt.passed for attempt in attempts)
    stage: Stage = "trying" if not accepted else "mastered" if memory.stability >= MASTERED_DAYS else "learned"
    return SignProgress(len(attempts), accepted, stage, memory.due, usual_faults(attempts))


def _rating(attempt: Attempt) -> Rating:
    if not attempt.passed:
        return Rating.Again
    return Rating.Hard if _had_fault(attempt) else Rating.Good


def _had_fault(attempt: Attempt) -> bool:
    return attempt.verdict != "right" and not attempt.overruled


def usual_faults(attempts: Sequence[Attempt]) -> Counter[Fault]:
    """From one learner's attempts at one sign, the oldest first."""
    worst = [each.hints[0] for each in attempts[-RECENT_ATTEMPTS:] if each.hints and _had_fault(each)]
    return Counter(filter(None, map(_fault, worst)))


def _fault(hint: dict[str, Any]) -> Fault | None:
    """None for a hint that another release stored, and this one has no words for."""
    try:
        fault = Fault(hint["aspect"], hint["hand"], hint["code"])
        hint_text(fault.code, fault.hand)
    except KeyError:
        return None
    return fault if fault.aspect in get_args(Aspect) else None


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
