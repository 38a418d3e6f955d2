"""Courses as learners see them."""

from fastapi import APIRouter, Depends

from holosign.courses import Course
from holosign.server.services import AppServices, signed_in
from holosign.server.wire import Wire

router = APIRouter(prefix="/api", dependencies=[Depends(signed_in)])


class CourseSummary(Wire):
    name: str
    title: str
    titles: dict[str, str]
    """The title in other languages."""
    descriptions: dict[str, str]
    builtin: bool
    size: int


class SignView(Wire):
    id: str
    name: str
    translations: dict[str, str]
    descriptions: dict[str, str]
    notes: str


class LessonView(Wire):
    id: str
    title: str
    signs: list[str]


class CourseView(CourseSummary):
    signs: list[SignView]
    lessons: list[LessonView]


@router.get("/courses")
def list_courses(services: AppServices) -> list[CourseSummary]:
    return [_summary(course) for course in services.library.courses() if course.signs]


@router.get("/courses/{course}")
def show_course(course: str, services: AppServices) -> CourseView:
    opened = services.library.open(course)
    return CourseView.model_validate({**dict(_summary(opened)), "signs": opened.signs, "lessons": opened.lessons})


def _summary(course: Course) -> CourseSummary:
    return CourseSummary(
        name=course.name,
        title=course.title,
        titles=course.manifest.titles,
        descriptions=course.manifest.descriptions,
        builtin=course.builtin,
        size=len(course.signs),
    )
