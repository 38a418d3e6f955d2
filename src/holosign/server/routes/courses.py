"""Courses as learners see them."""

from fastapi import APIRouter, Depends

from holosign.courses import Course, Sign
from holosign.server.services import AppServices, signed_in
from holosign.server.wire import Wire

router = APIRouter(prefix="/api", dependencies=[Depends(signed_in)])


class CourseSummary(Wire):
    name: str
    title: str
    titles: dict[str, str]
    """The title in other languages."""
    descriptions: dict[str, str]
    model_written: bool
    """Whether it shows signs that no Deaf signer has reviewed."""
    size: int


class SignView(Wire):
    id: str
    name: str
    translations: dict[str, str]
    descriptions: dict[str, str]
    aliases: dict[str, list[str]]
    """The other words that it is looked up by, by language."""
    approved_by: list[str]
    """The names of the reviewers who approved it as it is now."""
    notes: str
    mirrorable: bool
    model_written: bool
    unchecked: bool
    """Written, and never compared with a recording."""


class UnitView(Wire):
    title: str
    titles: dict[str, str]


class LessonView(Wire):
    id: str
    title: str
    titles: dict[str, str]
    unit: UnitView | None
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
    lessons = [LessonView.model_validate(lesson) for lesson in opened.lessons if lesson.signs]
    return CourseView(**dict(_summary(opened)), signs=list(map(_sign, opened.signs)), lessons=lessons)


def _sign(sign: Sign) -> SignView:
    shown = sign.takes[0]
    return SignView(
        id=sign.id,
        name=sign.name,
        translations=sign.translations,
        descriptions=sign.descriptions,
        aliases=sign.aliases,
        approved_by=sign.approved_by,
        notes=sign.notes,
        mirrorable=sign.mirrorable,
        model_written=shown.model_written,
        unchecked=shown.unchecked,
    )


def _summary(course: Course) -> CourseSummary:
    return CourseSummary(
        name=course.name,
        title=course.title,
        titles=course.manifest.titles,
        descriptions=course.manifest.descriptions,
        model_written=course.model_written,
        size=len(course.signs),
    )
