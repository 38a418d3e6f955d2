"""What `import holosign` offers: the command line's verbs, for programs."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from holosign import jobs
from holosign.errors import HolosignError
from holosign.formats import clips, limits
from holosign.formats.dataset import entries_of
from holosign.formats.entry import Entry, OutputLayout
from holosign.home import home
from holosign.motion.clip import Clip
from holosign.recognition.results import Hand, Judgement, Recognition

if TYPE_CHECKING:
    from holosign.courses import Course, Library
    from holosign.recognition.trained_model import TrainedModel

Answer = TypeVar("Answer")
PathName = str | PathLike[str]
Paths = PathName | Iterable[PathName]
OnFailure = Callable[[Path, str], None]


def _stop(path: Path, cause: str) -> None:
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
        trained = _trained_model(course, model)
        return _best((trained or open_course(course or "").recogniser()).recognize(recording, hand), top)
    return _only(recognize_all(_one_file(recording), course, model=model, top=top, hand=hand))


def recognize_all(
    inputs: Paths, course: str | None = None, *, model: PathName | None = None, top: int = 5, hand: Hand = "auto"
) -> Iterator[tuple[Path, Recognition | jobs.Failure]]:
    """Each file of some files and data set folders, with its answer or why it has none."""
    trained = _trained_model(course, model)
    if trained and not trained.takes_clips:
        entries = entries_of(_paths(inputs))
        answers = jobs.map(
            lambda entry: _best(trained.recognize_entry(entry, hand), top), entries, "Recognising", workers=1
        )
        return zip((entry.path for entry in entries), answers, strict=True)
    recogniser = trained or open_course(course or "").recogniser()
    return _answers(lambda clip: _best(recogniser.recognize(clip, hand), top), inputs, "Recognising")


def check(recording: PathName | Clip, course: str, sign: str, *, hand: Hand = "auto") -> Judgement:
    """Judge one attempt at a sign of a course."""
    return _judge(course, sign, hand)(recording if isinstance(recording, Clip) else read_clip(recording))


def check_all(
    inputs: Paths, course: str, sign: str, *, hand: Hand = "auto"
) -> Iterator[tuple[Path, Judgement | jobs.Failure]]:
    """Each file of some files and data set folders, with its verdict or why it has none."""
    return _answers(_judge(course, sign, hand), inputs, "Checking")


@cache
def _library(root: Path) -> "Library":
    """Kept, because it keeps each opened course until that changes."""
    from holosign.courses import Library

    return Library(root)


def _trained_model(course: str | None, model: PathName | None) -> "TrainedModel | None":
    if (course is None) == (model is None):
        raise HolosignError("give either a course or a model")
    if model is None:
        return None
    from holosign.recognition.trained_model import TrainedModel

    return TrainedModel(Path(model))


def _judge(course: str, sign: str, hand: Hand) -> Callable[[Clip], Judgement]:
    opened = open_course(course)
    name = opened.sign(sign).name
    return partial(opened.recogniser().check, sign=name, hand=hand)


def _answers(
    answer: Callable[[Clip], Answer], inputs: Paths, description: str
) -> Iterator[tuple[Path, Answer | jobs.Failure]]:
    for entry, clip in clips.read_clips(entries_of(_paths(inputs)), description):
        yield entry.path, clip if isinstance(clip, jobs.Failure) else jobs.attempt(answer, clip)


def _best(recognition: Recognition, top: int) -> Recognition:
    if not recognition.candidates:
        raise HolosignError(clips.NO_HANDS)
    return replace(recognition, candidates=recognition.candidates[: top or None])


def _paths(inputs: Paths) -> list[Path]:
    return [Path(inputs)] if isinstance(inputs, str | PathLike) else [Path(path) for path in inputs]


def _one_file(path: PathName) -> PathName:
    if len(entries_of([Path(path)])) > 1:
        raise HolosignError(f"{path} holds several recordings: use recognize_all")
    return path


def _only(answers: Iterable[tuple[Path, Answer | jobs.Failure]]) -> Answer:
    [(path, answer)] = answers
    if isinstance(answer, jobs.Failure):
        raise HolosignError(f"{path}: {answer.message}")
    return answer
