"""What grading leaves in its folder: the table, and a page with each video beside its verdicts."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, tostring

from holosign.grading.judging import Part
from holosign.grading.roster import Roster
from holosign.grading.sheet import filled_roster, grades_csv
from holosign.grading.videos import GradedFile, GradedStudent, Task, doubt_about

PAGE, GRADES, ROSTER = "index.html", "grades.csv", "roster.csv"
_STYLE, _SCRIPT = "report.css", "report.js"


def write_report(out: Path, task: Task, students: Sequence[GradedStudent], roster: Roster | None) -> None:
    lines = [student.line for student in students]
    (out / GRADES).write_bytes(grades_csv([task.column], lines))
    if roster:
        (out / ROSTER).write_bytes(filled_roster(roster, [task.column], lines))
    for name in (_STYLE, _SCRIPT):
        shutil.copyfile(Path(__file__).with_name(name), out / name)
    page = tostring(_page(task, doubtful_first(students), roster is not None), encoding="unicode", method="html")
    (out / PAGE).write_text(f"<!doctype html>\n{page}", encoding="utf-8")


def doubtful_first(students: Sequence[GradedStudent]) -> list[GradedStudent]:
    return sorted(students, key=lambda each: (not each.files, each.mark.score is not None, -len(each.doubts)))


def _page(task: Task, students: list[GradedStudent], has_roster: bool) -> Element:
    title = task.lesson.title if task.lesson else task.course.title
    head = _tag(
        "head",
        _tag("meta", charset="utf-8"),
        _tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        _tag("title", title),
        _tag("link", rel="stylesheet", href=_STYLE),
        _tag("script", src=_SCRIPT, defer=""),
    )
    handed_in, doubtful = sum(bool(each.files) for each in students), sum(bool(each.doubts) for each in students)
    main = _tag(
        "main",
        _tag("h1", title),
        _tag("p", f"Asked for, in this order: {', '.join(task.signs)}."),
        _tag("p", f"{handed_in} of {len(students)} handed in. The {doubtful} to watch for yourself come first."),
        _tag(
            "nav",
            _tag("a", "Table of grades", href=GRADES, download=""),
            has_roster and _tag("a", "Roster, filled in", href=ROSTER, download=""),
        ),
        *(_student(student, has_roster) for student in students),
    )
    return _tag("html", head, _tag("body", main), lang="en")


def _student(student: GradedStudent, has_roster: bool) -> Element:
    mark = student.mark
    notes = [
        mark.status if mark.score is None else f"{mark.score} of {len(student.signs)}",
        mark.late and "late",
        has_roster and student.key is None and "not on the roster",
    ]
    return _tag(
        "section",
        _tag("h2", _tag("bdi", student.name), *(_tag("small", note) for note in notes if note)),
        bool(student.doubts) and _tag("ul", *(_tag("li", doubt) for doubt in student.doubts)),
        *(_file(file) for file in student.files if file.parts or file.video),
    )


def _file(file: GradedFile) -> Element:
    name = file.submission.file_name
    video = file.video is not None and _tag("video", src=file.video, controls="", preload="none", title=name)
    parts = _tag("ol", *(_part(part, bool(file.video)) for part in file.parts))
    return _tag("article", _tag("figure", video, _tag("figcaption", name)), parts)


def _part(part: Part, playable: bool) -> Element:
    span = f"{part.start:.1f} to {part.end:.1f} s"
    time = _tag("button", f"Play {span}", value=f"{part.start:.2f} {part.end:.2f}") if playable else _tag("small", span)
    if not (judged := part.judgement):
        return _tag("li", _tag("strong", "Not counted"), time)
    notes = [doubt_about(judged), judged.instead and f"looks like {judged.instead}", *(h.text for h in judged.hints)]
    return _tag(
        "li",
        _tag("strong", judged.sign),
        _tag("mark", judged.verdict, **{"class": judged.verdict}),
        time,
        *(_tag("p", note) for note in notes if note),
    )


def _tag(tag: str, /, *content: Element | str | bool, **attributes: str) -> Element:
    """Text is escaped when the tree is written, so names stay text."""
    element = Element(tag, attributes)
    element.text = "".join(each for each in content if isinstance(each, str))
    element.extend([each for each in content if isinstance(each, Element)])
    return element
