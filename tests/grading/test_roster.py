import csv
import io
import zipfile

import pytest

from holosign.errors import HolosignError
from holosign.grading.roster import Roster, read_roster
from holosign.grading.sheet import Column, Line, Mark, filled_roster, grades_csv
from tests.grading.rosters import CANVAS, MOODLE, WORKSHEET, cells

WEEK = Column("Holosign test: c / Week 1", 4)


@pytest.fixture
def read(tmp_path):
    def run(text, encoding="utf-8"):
        (tmp_path / "roster.csv").write_bytes(text.encode(encoding))
        return read_roster(tmp_path / "roster.csv")

    return run


def filled(roster, *scores):
    lines = [Line(each.name, each.key, [Mark("finished", n)]) for each, n in zip(roster.students, scores, strict=True)]
    return filled_roster(roster, [WEEK], lines)


@pytest.mark.parametrize("text", [CANVAS, MOODLE, WORKSHEET])
def test_learners_are_found_by_their_names_as_they_type_them(read, text):
    roster = read(text)
    typed = dict(zip("abcd", ["ann  LEE", "Jose Nunez", "김민지", "Ann"], strict=True))
    assert roster.match(typed, {}) == dict(zip("abc", [each.key for each in roster.students], strict=True))


def test_a_name_that_fits_two_is_left_to_the_teacher():
    roster = Roster(["Name", "ID"], [["Ann Lee", "1"], ["Ann Lee", "2"], ["Bo Yu", "3"]])
    names = {"a": "Ann Lee", "b": "Bo Yu", "c": "Yu Bo"}
    assert roster.match(names, {}) == {}
    assert roster.match(names, {"a": "2", "c": "3", "b": "gone"}) == {"a": "2", "c": "3"}


@pytest.mark.parametrize(("separator", "encoding"), [(";", "utf-8-sig"), ("\t", "utf-16")])
def test_a_roster_is_the_same_after_a_spreadsheet_saved_it(read, separator, encoding):
    saved = io.StringIO()
    csv.writer(saved, delimiter=separator).writerows([["ASL 1, spring"], [], *csv.reader(CANVAS.splitlines())])
    assert read(saved.getvalue(), encoding) == read(CANVAS)


def test_moved_columns_ids_as_decimals_and_a_ruled_line_change_nothing(read):
    roster = read('ID,Student\n,Points Possible\n101.0,"Lee, Ann"\n,---\n')
    assert [(each.key, each.name) for each in roster.students] == [("101", "Lee, Ann")]
    assert [row[-1] for row in cells(filled(roster, 3))[1:3]] == ["4", "3"]


def test_canvas_gets_a_new_column_and_later_the_same_one_at_its_own_points(read):
    first = filled(read(CANVAS), 3, 0, None)
    assert [row[:-1] for row in cells(first)] == [[cell.strip() for cell in row] for row in cells(CANVAS.encode())]
    assert [row[-1] for row in cells(first)] == [WEEK.title, "", "4", "3", "0", "", ""]
    exported = first.decode("utf-8-sig").replace(WEEK.title, f"{WEEK.title} (77)").replace(",4\n", ',"10,00"\n')
    again = cells(filled(read(exported.replace(",0\n", ",EX\n")), 1, 4, None))
    assert [row[7:] for row in again[2:6]] == [["10,00"], ["2.5"], ["EX"], [""]]


def test_moodle_gets_a_percentage_and_its_worksheet_a_grade(read):
    assert [row[-2:] for row in cells(filled(read(MOODLE), 3, 0, None))[1:]] == [["", "75"], ["7.00", "0"], ["", ""]]
    assert [row[4] for row in cells(filled(read(WORKSHEET), 3, 0, None))] == ["Grade", "15", "0", ""]


def test_names_stay_text(read):
    roster = read("Name\n=cmd()\n")
    assert cells(filled(roster, 1))[1][0] == "'=cmd()"
    assert cells(grades_csv([WEEK], [Line("@Bo", "+x", [Mark("erased")])]))[1] == ["'@Bo", "'+x", "", "", "erased"]


def test_what_is_no_roster_says_why(read, tmp_path):
    for text, cause in [("a,b\n1,2\n", "no header row with 'Student'"), ("Student,ID\n", "lists 0 students")]:
        with pytest.raises(HolosignError, match=cause):
            read(text)
    with zipfile.ZipFile(tmp_path / "grades.xlsx", "w") as workbook:
        workbook.writestr("sheet", "")
    with pytest.raises(HolosignError, match="save it as 'CSV UTF-8'"):
        read_roster(tmp_path / "grades.xlsx")
