"""Lessons that the teacher has set, and how far each learner is with them."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from sqlalchemy import delete, select

from holosign.courses import Course, Lesson, Library, NotFoundError
from holosign.errors import HolosignError
from holosign.tutor.attempts import GRADED_MODES
from holosign.tutor.classroom.tables import Assignment
from holosign.tutor.database import Database
from holosign.tutor.tables import Attempt


@dataclass(frozen=True)
class Assigned:
    """An assignment, read against its course as that stands now."""

    id: str
    course: Course
    lesson: Lesson | None
    due: date | None

    @property
    def signs(self) -> set[str]:
        return set(self.lesson.signs) if self.lesson else {sign.id for sign in self.course.signs}


def assign(database: Database, course: Course, lesson: str | None, due: date | None) -> None:
    """Setting a lesson again only changes its date."""
    _lesson(course, lesson)
    with database.writing() as session:
        session.execute(delete(Assignment).filter_by(course=course.id, lesson=lesson))
        session.add(Assignment(course=course.id, lesson=lesson, due=due))


def withdraw(database: Database, assignment: str) -> None:
    with database.writing() as session:
        session.execute(delete(Assignment).filter_by(id=assignment))


def assigned(database: Database, library: Library) -> list[Assigned]:
    """The soonest due first. One whose lesson was deleted is left out, and returns if that is restored."""
    with database.reading() as session:
        rows = session.scalars(select(Assignment).order_by(Assignment.at)).all()
    found = []
    for row in sorted(rows, key=lambda row: row.due or date.max):
        with suppress(HolosignError):
            course = library.with_id(row.course)
            found.append(Assigned(row.id, course, _lesson(course, row.lesson), row.due))
    return [each for each in found if each.signs]


def accepted_signs(database: Database, course: Course, learner: str | None = None) -> dict[str, set[str]]:
    """By learner, the signs that they have passed at least once."""
    query = select(Attempt.learner_id, Attempt.sign).distinct()
    query = query.where(Attempt.course == course.id, Attempt.mode.in_(GRADED_MODES), Attempt.passed)
    accepted: dict[str, set[str]] = defaultdict(set)
    with database.reading() as session:
        for maker, sign in session.execute(query if learner is None else query.where(Attempt.learner_id == learner)):
            accepted[maker].add(sign)
    return accepted


def _lesson(course: Course, lesson_id: str | None) -> Lesson | None:
    if lesson_id is None:
        return None
    for lesson in course.lessons:
        if lesson.id == lesson_id:
            return lesson
    raise NotFoundError(f"the course '{course.name}' has no such lesson")
