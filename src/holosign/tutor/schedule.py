"""When a sign is next due, by FSRS. It is worked out from the attempts, so overruling one mends it too."""

from collections.abc import Iterable
from datetime import date, tzinfo
from typing import NamedTuple

from fsrs import Card, Rating, Scheduler

from holosign.tutor.tables import Attempt

_RATINGS = {"right": Rating.Good, "almost": Rating.Hard, "wrong": Rating.Again}
# Without learning steps every interval is whole days, and without fuzz the same history gives the same day.
_scheduler = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)


class Memory(NamedTuple):
    due: date
    stability: float
    """The days after which the chance of recalling the sign has fallen to 90%."""


def memory_of(attempts: Iterable[Attempt], zone: tzinfo) -> Memory:
    """From one sign's attempts, oldest first. A day's first attempt shows what was remembered; the rest are drill."""
    card, last_day = Card(card_id=0), None
    for attempt in attempts:
        if (day := attempt.at.astimezone(zone).date()) != last_day:
            card, _ = _scheduler.review_card(card, _RATINGS[attempt.outcome], attempt.at)
            last_day = day
    return Memory(card.due.astimezone(zone).date(), card.stability or 0)
