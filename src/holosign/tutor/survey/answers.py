"""Survey answers as an array: a row a person, a column a question, NaN where left blank."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from holosign.errors import HolosignError
from holosign.formats.table import Row, read_table
from holosign.motion.clip import Floats
from holosign.tutor.survey import HIGHEST, ITEMS, LOWEST

if TYPE_CHECKING:
    from holosign.tutor.database import Database

# "Q1", "q 01" and a form's "Q1. Did it help?" name a question; "Q1.2" and "Q1b" do not.
_HEADING = re.compile(r"q_?0?(\d+)(?![a-z\d]|[._]\d+$)")
# "4", "4.0", "4,00", "4E+00", "4 - agree" and "4점"; not "4.5", "3-4" or "3 or 4".
_RATING = re.compile(r"(\d)(?:[.,]0+)?(?:[eE]\+?0+)?\D*")
_BLANKS = {"", "-", ".", "na", "n/a", "#n/a", "nan", "null"}
_SUMMARY_WORDS = {"mean", "average", "avg", "sd", "std", "stdev", "median", "total", "sum", "평균", "표준편차", "합계"}
# These may as well be someone's level or initials.
_AMBIGUOUS: dict[str, Callable[[Floats], np.floating]] = {"average": np.mean, "sd": partial(np.std, ddof=1)}


def stored_answers(database: "Database") -> Floats:
    from sqlalchemy import select

    from holosign.tutor.tables import SurveyResponse

    with database.reading() as session:
        rows = session.scalars(select(SurveyResponse.answers)).all()
    if not rows:
        raise HolosignError("nobody has answered the survey yet: it is on the tutor's help page")
    return np.array(rows, float)


def read_answers(path: Path) -> Floats:
    rows = read_table(path, lambda keys: ITEMS.keys() <= set(map(_item, keys)), "all the columns Q1 to Q10")
    columns = [_column(path, list(rows[0].cells), item) for item in ITEMS] if rows else []
    people = [row for row in rows if not _is_summary(row, columns)]
    answers = np.array([[_rating(path, row, key) for key in columns] for row in people]).reshape(-1, len(ITEMS))
    if people:
        _check_last_is_a_person(path, people[-1], columns, answers)
    answers = answers[np.isfinite(answers).any(1)]
    if not len(answers):
        raise HolosignError(f"{path} holds no answers below its header")
    return np.asarray(answers)


def _words(row: Row, columns: list[str]) -> list[str]:
    """What a row says beside its answers."""
    return [cell.casefold() for key, cell in row.cells.items() if key not in columns and cell[:1].isalpha()]


def _is_summary(row: Row, columns: list[str]) -> bool:
    """A row that names a statistic, and either holds figures that nobody could answer or says nothing else."""
    words = _words(row, columns)
    if _SUMMARY_WORDS.isdisjoint(words):
        return False
    others = [row.cells[key] for key in columns if not _is_rating(row.cells[key])]
    holds_figures = len(others) > 1 or any(re.fullmatch(r"\d[.,]\d+", cell) for cell in others)
    return holds_figures or (len(words) == 1 and words[0] not in _AMBIGUOUS)


def _check_last_is_a_person(path: Path, last: Row, columns: list[str], answers: Floats) -> None:
    """Refuse whole numbers that are also that statistic of the rows above, rounded."""
    words = _words(last, columns)
    if len(words) == 1 and words[0] in _AMBIGUOUS:
        above = (column[np.isfinite(column)] for column in answers[:-1].T)
        figures = [_AMBIGUOUS[words[0]](given) if len(given) > 1 else np.nan for given in above]
        if (abs(answers[-1] - figures) <= 0.5).all():
            raise HolosignError(
                f"{path}, line {last.line}: '{words[0]}' could be a person's answers or a summary of the rows above: "
                "delete the row if it is a summary, and else change that word"
            )


def _item(key: str) -> str | None:
    found = _HEADING.match(key)
    return f"Q{found[1]}" if found else None


def _column(path: Path, keys: list[str], item: str) -> str:
    if item.lower() in keys:  # beside it there may be a "Q1 comment"
        return item.lower()
    found = [key for key in keys if _item(key) == item]
    if len(found) > 1:
        raise HolosignError(f"{path} has more than one column for {item}: {', '.join(found)}")
    return found[0]


def _is_rating(cell: str) -> bool:
    found = _RATING.fullmatch(cell)
    return LOWEST <= int(found[1]) <= HIGHEST if found else cell.casefold() in _BLANKS


def _rating(path: Path, row: Row, key: str) -> float:
    cell = row.cells[key]
    if not _is_rating(cell):
        wanted = f"a whole number from {LOWEST} to {HIGHEST}"
        raise HolosignError(f"{path}, line {row.line}: {_item(key)} is '{cell}', not {wanted}")
    return np.nan if cell.casefold() in _BLANKS else float(cell[0])
