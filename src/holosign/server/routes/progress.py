"""A learner's own progress, and what they add to it without signing."""

from collections import Counter
from datetime import date, timedelta
from typing import Literal
from zoneinfo import ZoneInfo

from fastapi import APIRouter
from sqlalchemy import select

from holosign.errors import HolosignError
from holosign.recognition.hints import hint_text
from holosign.recognition.results import Aspect
from holosign.server.services import AppServices, CurrentCaller
from holosign.server.wire import AttemptId, Language, ShortText, Wire
from holosign.tutor import attempts
from holosign.tutor.progress import Fault, Stage, due_signs, progress_by_sign, signs_to_practise, streak
from holosign.tutor.tables import Attempt, now

USUAL_FAULTS = 3

router = APIRouter(prefix="/api")


class UsualFault(Wire):
    aspect: Aspect
    text: str
    times: int


class SignStanding(Wire):
    attempts: int
    accepted: int
    stage: Stage
    due_in_days: int
    faults: list[UsualFault]


class Progress(Wire):
    streak: int
    """Days in a row, in any course."""
    week: list[bool]
    """Whether the learner was active on each of the last seven days, today last."""
    signs: dict[str, SignStanding]
    """By id, for the signs that were tried."""
    due: list[str]
    to_practise: list[str]
    faults: list[UsualFault]
    quiz_answers: int
    quiz_right: int


class UnsignedAttempt(Wire):
    course: ShortText
    sign: ShortText
    outcome: Literal["read", "misread", "forgot"]
    """An answer in the reading quiz, or a review in which the learner asked to see the sign."""


@router.get("/progress/{course}")
def show_progress(
    course: str, caller: CurrentCaller, services: AppServices, zone: ShortText = "UTC", language: Language = "en"
) -> Progress:
    opened, local = services.library.open(course), _time_zone(zone)
    today, ids = now().astimezone(local).date(), [sign.id for sign in opened.signs]
    with services.database.reading() as session:
        made = session.scalars(select(Attempt).filter_by(learner_id=caller.learner, course=opened.id)).all()
        times = session.scalars(select(Attempt.at).filter_by(learner_id=caller.learner))
        days: set[date] = {at.astimezone(local).date() for at in times}
    tried = progress_by_sign(made, local, today)
    signs = {sign: tried[sign] for sign in ids if sign in tried}
    faults: Counter[Fault] = Counter()
    for own in signs.values():
        faults.update(own.faults)
    quiz = [attempt.passed for attempt in made if attempt.mode == "quiz"]
    return Progress(
        streak=streak(days, today),
        week=[today - timedelta(ago) in days for ago in reversed(range(7))],
        signs={
            sign: SignStanding(
                attempts=own.attempts,
                accepted=own.accepted,
                stage=own.stage,
                due_in_days=(own.due - today).days,
                faults=_usual(own.faults, language),
            )
            for sign, own in signs.items()
        },
        due=due_signs(signs, today),
        to_practise=signs_to_practise(ids, signs),
        faults=_usual(faults, language),
        quiz_answers=len(quiz),
        quiz_right=sum(quiz),
    )


@router.put("/attempts/{attempt}", status_code=204)
def record_unsigned(attempt: AttemptId, body: UnsignedAttempt, caller: CurrentCaller, services: AppServices) -> None:
    course, right = services.library.open(body.course), body.outcome == "read"
    row = Attempt(
        learner_id=caller.learner,
        id=attempt,
        course=course.id,
        sign=course.sign(body.sign).id,
        mode="review" if body.outcome == "forgot" else "quiz",
        verdict="right" if right else "wrong",
        score=float(right),
    )
    attempts.record(services.database, row)


@router.put("/attempts/{attempt}/overruled", status_code=204)
def overrule(attempt: AttemptId, caller: CurrentCaller, services: AppServices) -> None:
    attempts.overrule(services.database, caller.learner, attempt)


def _usual(faults: Counter[Fault], language: Language) -> list[UsualFault]:
    return [
        UsualFault(aspect=fault.aspect, text=hint_text(fault.code, fault.hand, language), times=times)
        for fault, times in faults.most_common(USUAL_FAULTS)
    ]


def _time_zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise HolosignError(f"'{name}' is no known time zone: check this device's date and time settings") from None
