"""Recordings as students would hand them in."""

from holosign.formats.clip_file import write_clip
from tests.courses.samples import add_signs, recording

LESSON = ["thanks", "meet", "cold"]


def make_course(library):
    with library.create("c") as editor:
        add_signs(editor, *LESSON, "love")
        editor.add_to_lesson("Week 1", LESSON)
    return library.open("c")


def write_homework(path, *names):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_clip(recording(*names), file)
    return path
