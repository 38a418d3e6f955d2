"""Assigned lessons: the teacher sets them and sees everyone's progress, and a learner sees their own."""

from datetime import date
from functools import cache, partial

from fastapi import APIRouter

from holosign.server.services import AppServices, CurrentCaller, Teacher
from holosign.server.wire import AttemptId, ShortText, Wire
from holosign.tutor.classroom import assignments

router = APIRouter(prefix="/api")


class NewAssignment(Wire):
    course: ShortText
    lesson: ShortText | None = None
    """None for the whole course."""
    due: date | None = None


class AssignmentView(Wire):
    id: str
    course: str
    lesson: str | None
    title: str
    titles: dict[str, str]
    due: date | None
    size: int


class OwnAssignment(AssignmentView):
    done: int
    """How many of its signs were passed."""


class ClassAssignment(AssignmentView):
    done: dict[str, int]
    """By learner, for those who have begun."""


@router.get("/assignments")
def list_my_assignments(caller: CurrentCaller, services: AppServices) -> list[OwnAssignment]:
    accepted = cache(partial(assignments.accepted_signs, services.database, learner=caller.learner))
    return [
        OwnAssignment(**dict(_view(each)), done=len(each.signs & accepted(each.course)[caller.learner]))
        for each in assignments.assigned(services.database, services.library)
    ]


@router.get("/classroom/assignments")
def list_assignments(_: Teacher, services: AppServices) -> list[ClassAssignment]:
    accepted = cache(partial(assignments.accepted_signs, services.database))
    return [
        ClassAssignment(
            **dict(_view(each)),
            done={learner: len(each.signs & signs) for learner, signs in accepted(each.course).items()},
        )
        for each in assignments.assigned(services.database, services.library)
    ]


@router.post("/classroom/assignments", status_code=204)
def assign(body: NewAssignment, _: Teacher, services: AppServices) -> None:
    assignments.assign(services.database, services.library.open(body.course), body.lesson, body.due)


@router.delete("/classroom/assignments/{assignment}", status_code=204)
def withdraw(assignment: AttemptId, _: Teacher, services: AppServices) -> None:
    assignments.withdraw(services.database, assignment)


def _view(assigned: assignments.Assigned) -> AssignmentView:
    titled = assigned.lesson or assigned.course.manifest
    return AssignmentView(
        id=assigned.id,
        course=assigned.course.name,
        lesson=assigned.lesson.id if assigned.lesson else None,
        title=titled.title,
        titles=titled.titles,
        due=assigned.due,
        size=len(assigned.signs),
    )
