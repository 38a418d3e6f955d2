"""`holosign grade`."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

import typer

from holosign.cli.common import BadFiles, HandOption, JsonOption, note, print_json

if TYPE_CHECKING:
    from holosign.grading.videos import GradedStudent

app = typer.Typer()


@app.command()
def grade(
    videos: Annotated[Path, typer.Argument(metavar="INPUT", help="A folder or ZIP of students' videos.")],
    course: Annotated[str, typer.Option(metavar="NAME", help="The course that teaches the signs.")],
    lesson: Annotated[str | None, typer.Option(metavar="TITLE", help="By default, the whole course.")] = None,
    sign: Annotated[
        list[str] | None, typer.Option("--sign", metavar="SIGN", help="These signs in this order, not a lesson's.")
    ] = None,
    roster: Annotated[
        Path | None, typer.Option(exists=True, dir_okay=False, help="Canvas's or Moodle's CSV file, to be filled in.")
    ] = None,
    out: Annotated[Path, typer.Option(metavar="FOLDER", file_okay=False, help="For the results.")] = Path("grades"),
    hand: HandOption = "auto",
    as_json: JsonOption = False,
) -> None:
    """Grade students' videos against a lesson: a table, and a page with each video beside its verdicts."""
    from holosign.courses import Library
    from holosign.grading import videos as grading
    from holosign.grading.report import PAGE, write_report
    from holosign.grading.roster import read_roster
    from holosign.grading.submissions import find_submissions
    from holosign.outputs import check_replaceable, writing_output

    library = Library()
    task, listed = grading.task_of(library.open(course), lesson, sign or ()), read_roster(roster) if roster else None
    check_replaceable(out, "grade")
    with TemporaryDirectory(dir=library.scratch()) as scratch:
        draft, found = Path(scratch, "report"), find_submissions(videos, task.signs, Path(scratch), leaving=out)
        students = grading.grade(found, task, draft, listed, hand, description="Grading")
        write_report(draft, task, students, listed)
        with writing_output(out, "grade"):
            for earlier in out.glob("*"):
                shutil.rmtree(earlier) if earlier.is_dir() else earlier.unlink()
            shutil.copytree(draft, out, dirs_exist_ok=True)
    with BadFiles(as_json) as bad:
        for student in students:
            _print(student, as_json)
            for file in student.files:
                if file.problem:
                    bad.add(file.submission.file_name, file.problem)
            if listed and student.key is None:
                note(f"{student.name} is not on the roster, so their score is not filled in")
        note(f"Open {out / PAGE} to watch the videos beside their verdicts.")


def _print(student: "GradedStudent", as_json: bool) -> None:
    mark, size = student.mark, len(student.signs)
    if as_json:
        parts = [
            {"file": file.submission.file_name, "sign": judged.sign, "verdict": judged.verdict}
            | {"start": round(part.start, 3), "end": round(part.end, 3)}
            for file in student.files
            for part in file.parts
            if (judged := part.judgement)
        ]
        standing = {"status": mark.status, "score": mark.score, "of": size, "late": bool(mark.late)}
        print_json({"student": student.name, "id": student.key, **standing, "doubts": student.doubts, "parts": parts})
    else:
        notes = [mark.status if mark.score is None else f"{mark.score} of {size}", mark.late and "late"]
        print(f"{student.name}: {', '.join(filter(None, [*notes, 'doubtful' if student.doubts else '']))}")
