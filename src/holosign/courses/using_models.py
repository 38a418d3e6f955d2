"""Putting a model behind a course, only once it has been seen to work there."""

import math
from pathlib import Path

from holosign.courses.course import Course
from holosign.courses.library import Library
from holosign.courses.models import TrainedRecogniser, load_model
from holosign.errors import HolosignError, explain


def use_model(library: Library, name: str, path: Path | None) -> list[str]:
    """Copy the model into the course, or with None go back to the shipped encoder.

    Returns the signs that the model was not trained on, which stay judged by their examples.
    """
    if path is None:
        with library.edit(name) as editor:
            editor.manifest.model = None
        return []
    load_model(path)  # first here, so that a message names the user's file
    with library.edit(name) as editor, path.open("rb") as file:
        editor.manifest.model = editor.store(file, "models", ".onnx")
        return try_model(Course(editor.folder.name, editor.manifest, editor.folder, library.cache))


def try_model(course: Course) -> list[str]:
    """Judge one of the course's own takes. This also fills the cache that a running server will read."""
    recogniser = course.recogniser()
    untrained = recogniser.untrained if isinstance(recogniser, TrainedRecogniser) else set()
    if len(untrained) == len(course.signs):
        raise HolosignError("the model was trained on none of the course's signs")
    example = next(course.readable_examples(), None)
    if example is None:
        raise HolosignError("the course has no take to try the model on")
    try:
        candidates = recogniser.recognize(example.clip).candidates
    except Exception as error:  # ONNX Runtime's errors share no other base
        raise HolosignError(f"the model fails on the course's signs: {explain(error)}") from error
    if not all(math.isfinite(candidate.score) for candidate in candidates):
        raise HolosignError("the model gives no usable scores for the course's signs")
    return [sign.name for sign in course.signs if sign.name in untrained]
