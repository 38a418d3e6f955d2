"""Survey answers as an array: a row a person, a column a question, NaN where left blank."""

import re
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
_SUMMARY_ROWS = {"mean", "average", "avg", "sd", "std", "stdev", "median", "total", "sum", "평균", "표준편차", "합계"}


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
    people = [row for row in rows if not _SUMMARY_ROWS & {cell.casefold() for cell in row.cells.values()}]
    columns = [_column(path, list(rows[0].cells), item) for item in ITEMS] if rows else []
    answers = np.array([[_rating(path, row, key) for key in columns] for row in people]).reshape(-1, len(ITEMS))
    answers = answers[np.isfinite(answers).any(1)]
    if not len(answers):
        raise HolosignError(f"{path} holds no answers below its header")
    return np.asarray(answers)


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


def _rating(path: Path, row: Row, key: str) -> float:
    cell = row.cells[key]
    if cell.casefold() in _BLANKS:
        return np.nan
    found = _RATING.fullmatch(cell)
    if not found or not LOWEST <= int(found[1]) <= HIGHEST:
        wanted = f"a whole number from {LOWEST} to {HIGHEST}"
        raise HolosignError(f"{path}, line {row.line}: {_item(key)} is '{cell}', not {wanted}")
    return float(found[1])
