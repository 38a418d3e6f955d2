"""The studio: the signs, takes and lessons of one course. Each change touches only what it names."""

from fastapi import APIRouter, Depends

from holosign.courses import Course, Take
from holosign.courses.editor import reorder
from holosign.courses.flags import lost_hands_in
from holosign.courses.names import folded
from holosign.errors import HolosignError
from holosign.server.services import AppServices, teacher
from holosign.server.wire import Wire

router = APIRouter(prefix="/api/studio/courses/{course}", dependencies=[Depends(teacher)])


class StudioTake(Wire):
    id: str
    written: bool
    model_written: bool
    has_video: bool
    start: float | None
    end: float | None
    variant: str
    deleted: bool


class StudioSign(Wire):
    id: str
    name: str
    translations: dict[str, str]
    descriptions: dict[str, str]
    aliases: dict[str, list[str]]
    notes: str
    mirrorable: bool
    takes: list[StudioTake]
    deleted: bool


class StudioLesson(Wire):
    id: str
    title: str
    titles: dict[str, str]
    signs: list[str]
    deleted: bool


class StudioCourse(Wire):
    """With what was deleted and can be restored."""

    name: str
    title: str
    descriptions: dict[str, str]
    signs: list[StudioSign]
    lessons: list[StudioLesson]


class StudioFlags(Wire):
    lost_hands: dict[str, float]
    """By take: how many seconds into it a hand is lost."""
    unreadable: list[str]
    """Takes whose file is missing or damaged."""
    alike: list[tuple[str, str]]
    """Pairs of signs' ids."""


class TakeSpan(Wire):
    first: float
    last: float
    """The times between which it can be trimmed."""


class CourseChange(Wire):
    title: str | None = None
    descriptions: dict[str, str] | None = None
    sign_order: list[str] | None = None
    lesson_order: list[str] | None = None


class SignChange(Wire):
    name: str | None = None
    translations: dict[str, str] | None = None
    descriptions: dict[str, str] | None = None
    aliases: dict[str, list[str]] | None = None
    notes: str | None = None
    mirrorable: bool | None = None
    deleted: bool | None = None
    take_order: list[str] | None = None


class TakeChange(Wire):
    trim: tuple[float, float] | None = None
    variant: str | None = None
    deleted: bool | None = None


class LessonChange(Wire):
    title: str | None = None
    signs: list[str] | None = None
    deleted: bool | None = None


class NewLesson(Wire):
    title: str
    signs: list[str]


@router.get("")
def show_studio_course(course: str, services: AppServices) -> StudioCourse:
    services.library.own_folder(course)
    opened = services.library.open(course)
    manifest = opened.manifest
    return StudioCourse(
        name=opened.name,
        title=manifest.title,
        descriptions=manifest.descriptions,
        signs=[StudioSign.model_validate(dict(sign, takes=list(map(_take, sign.takes)))) for sign in manifest.signs],
        lessons=[StudioLesson.model_validate(lesson) for lesson in manifest.lessons],
    )


@router.get("/flags")
def show_flags(course: str, services: AppServices) -> StudioFlags:
    opened = services.library.open(course)
    lost, unreadable = lost_hands_in(opened)
    return StudioFlags(lost_hands=lost, unreadable=unreadable, alike=[] if unreadable else _alike(opened))


@router.patch("", status_code=204)
def change_course(course: str, change: CourseChange, services: AppServices) -> None:
    with services.library.edit(course) as editor:
        if change.title not in (None, editor.manifest.title):
            editor.manifest.titles = {}
        editor.manifest.update(change.model_dump(include={"title", "descriptions"}, exclude_none=True))
        reorder(editor.manifest.signs, change.sign_order or [])
        reorder(editor.manifest.lessons, change.lesson_order or [])


@router.delete("/bin", status_code=204)
def empty_bin(course: str, services: AppServices) -> None:
    with services.library.edit(course) as editor:
        editor.empty_bin()


@router.patch("/signs/{sign}", status_code=204)
def change_sign(course: str, sign: str, change: SignChange, services: AppServices) -> None:
    with services.library.edit(course) as editor:
        changed = editor.sign(sign)
        changed.update(change.model_dump(exclude={"take_order"}, exclude_none=True))
        reorder(changed.takes, change.take_order or [])


@router.get("/signs/{sign}/takes/{take}/span")
def show_span(course: str, sign: str, take: str, services: AppServices) -> TakeSpan:
    opened = services.library.open(course)
    times = opened.clip(opened.take(sign, take), trimmed=False).times
    return TakeSpan(first=times[0], last=times[-1])


@router.patch("/signs/{sign}/takes/{take}", status_code=204)
def change_take(course: str, sign: str, take: str, change: TakeChange, services: AppServices) -> None:
    with services.library.edit(course) as editor:
        changed = editor.take(sign, take)
        changed.update(change.model_dump(exclude={"trim"}, exclude_none=True))
        if change.trim:
            changed.set_trim(*change.trim)
            if changed.clip is None or not services.library.open(course).clip(changed).seen.any():
                raise HolosignError("only a recording can be trimmed, and only to a part that shows hands")
        if all(each.deleted for each in editor.sign(sign).takes):
            raise HolosignError("a sign needs one take: delete the sign instead")


@router.post("/lessons", status_code=204)
def add_lesson(course: str, lesson: NewLesson, services: AppServices) -> None:
    with services.library.edit(course) as editor:
        if any(folded(each.title) == folded(lesson.title) and not each.deleted for each in editor.manifest.lessons):
            raise HolosignError(f"there is already a lesson called '{lesson.title}'")
        editor.add_to_lesson(lesson.title, []).signs = editor.known_signs(lesson.signs)


@router.patch("/lessons/{lesson}", status_code=204)
def change_lesson(course: str, lesson: str, change: LessonChange, services: AppServices) -> None:
    with services.library.edit(course) as editor:
        changed = editor.lesson(lesson)
        if change.title not in (None, changed.title):
            changed.titles = {}
        changed.update(change.model_dump(exclude={"signs"}, exclude_none=True))
        if change.signs is not None:
            changed.signs = editor.known_signs(change.signs)


def _take(take: Take) -> StudioTake:
    return StudioTake(**dict(take), written=take.notation is not None, has_video=take.video is not None)


def _alike(course: Course) -> list[tuple[str, str]]:
    pairs = course.recogniser().confusable() if course.signs else []
    return [(course.sign(first).id, course.sign(second).id) for first, second in pairs]
