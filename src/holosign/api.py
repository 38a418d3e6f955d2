"""What `import holosign` offers: the command line's verbs, for programs."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn, TypeVar, cast

from holosign import jobs
from holosign.errors import HolosignError
from holosign.formats import clips, limits
from holosign.formats.dataset import entries_of
from holosign.formats.entry import Entry, OutputLayout
from holosign.home import home
from holosign.motion.clip import Clip
from holosign.recognition.results import Hand, Judge, Judgement, Recognition

if TYPE_CHECKING:
    from holosign.classifiers.trained_model import TrainedModel
    from holosign.courses import Course, Library

Answer = TypeVar("Answer")
PathName = str | PathLike[str]
Paths = PathName | Iterable[PathName]
OnFailure = Callable[[Path, str], None]


def _stop(path: Path, cause: str) -> NoReturn:
    raise HolosignError(f"{path}: {cause}")


def read_clip(path: PathName, longest: float = limits.SIGN_SECONDS) -> Clip:
    """A video, photo or landmark file of up to `longest` seconds, as a clip."""
    try:
        return clips.read_clip(Path(path), longest)
    except HolosignError as error:
        raise HolosignError(f"{path}: {error}") from None


def list_courses() -> list[str]:
    """The names of your courses and the built-in ones."""
    return _library(home()).names()


def open_course(name: str) -> "Course":
    return _library(home()).open(name)


def create_course(name: str, inputs: Paths, on_failure: OnFailure = _stop) -> "Course":
    """Make a course from data set folders, recordings or notation files.

    The first bad file raises, unless you pass an `on_failure(path, cause)` that lets the others go on.
    """
    from holosign.courses import building

    return building.create_course(_library(home()), name, _paths(inputs), on_failure)


def add_to_course(name: str, inputs: Paths, sign: str | None = None, on_failure: OnFailure = _stop) -> "Course":
    """Add recordings, each to the sign of its label unless `sign` names one for all."""
    from holosign.courses import building

    return building.add_to_course(_library(home()), name, _paths(inputs), on_failure, sign=sign)


def delete_course(name: str) -> None:
    _library(home()).delete(name)


def extract(
    dataset: PathName,
    out: PathName,
    layout: OutputLayout = "clip",
    on_failure: OnFailure = _stop,
    ray: str | None = None,
) -> list[Entry]:
    """Turn a data set of videos or photos into one of landmarks, and return its entries."""
    from holosign.formats.extraction import extract_dataset

    return extract_dataset(Path(dataset), Path(out), layout, on_failure, ray)


def recognize(
    recording: PathName | Clip,
    course: str | None = None,
    *,
    model: PathName | None = None,
    top: int = 5,
    hand: Hand = "auto",
) -> Recognition:
    """Name the sign in one recording, by a course or a trained model. `top=0` gives every candidate."""
    if isinstance(recording, Clip):
        return _with_hands(_recogniser(course, model).recognize(recording, hand, top))
    if len(entries_of([Path(recording)])) > 1:
        raise HolosignError(f"{recording} holds several recordings: use recognize_all")
    [(path, answer)] = recognize_all(recording, course, model=model, top=top, hand=hand)
    if isinstance(answer, jobs.Failure):
        _stop(path, answer.message)
    return answer


def recognize_all(
    inputs: Paths, course: str | None = None, *, model: PathName | None = None, top: int = 5, hand: Hand = "auto"
) -> Iterator[tuple[Path, Recognition | jobs.Failure]]:
    """Each file of some files and data set folders, with its answer or why it has none."""
    recogniser = _recogniser(course, model)
    if model is not None and not (trained := cast("TrainedModel", recogniser)).takes_clips:
        entries = entries_of(_paths(inputs))
        answers = jobs.map(partial(_by_model, trained, hand, top), entries, "Recognising", workers=1)
        return zip((entry.path for entry in entries), answers, strict=True)
    return _answers(lambda clip: _with_hands(recogniser.recognize(clip, hand, top)), inputs, "Recognising")


def check(recording: PathName | Clip, course: str, sign: str, *, hand: Hand = "auto") -> Judgement:
    """Judge one attempt at a sign of a course."""
    return _checker(course, sign, hand)(recording if isinstance(recording, Clip) else read_clip(recording))


def check_all(
    inputs: Paths, course: str, sign: str, *, hand: Hand = "auto"
) -> Iterator[tuple[Path, Judgement | jobs.Failure]]:
    """Each file of some files and data set folders, with its verdict or why it has none."""
    return _answers(_checker(course, sign, hand), inputs, "Checking")


@cache
def _library(root: Path) -> "Library":
    """Kept, because it keeps each opened course until that changes."""
    from holosign.courses import Library

    return Library(root)


def _recogniser(course: str | None, model: PathName | None) -> Judge:
    if course is not None and model is None:
        return open_course(course).recogniser()
    if model is not None and course is None:
        from holosign.classifiers.trained_model import TrainedModel

        return TrainedModel(Path(model))
    raise HolosignError("give either a course or a model")


def _by_model(model: "TrainedModel", hand: Hand, top: int, entry: Entry) -> Recognition:
    """For a model of pictures or plain channels, which reads the file itself."""
    answer = model.recognize_entry(entry, hand)
    return replace(answer, candidates=answer.candidates[: top or None])


def _checker(course: str, sign: str, hand: Hand) -> Callable[[Clip], Judgement]:
    opened = open_course(course)
    name = opened.sign(sign).name
    return partial(opened.recogniser().check, sign=name, hand=hand)


def _answers(
    answer: Callable[[Clip], Answer], inputs: Paths, description: str
) -> Iterator[tuple[Path, Answer | jobs.Failure]]:
    for entry, clip in clips.read_clips(entries_of(_paths(inputs)), description):
        yield entry.path, clip if isinstance(clip, jobs.Failure) else jobs.attempt(answer, clip)


def _with_hands(recognition: Recognition) -> Recognition:
    if not recognition.candidates:
        raise HolosignError(clips.NO_HANDS)
    return recognition


def _paths(inputs: Paths) -> list[Path]:
    return [Path(inputs)] if isinstance(inputs, str | PathLike) else [Path(path) for path in inputs]
