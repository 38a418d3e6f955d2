import shutil

from holosign.courses import Library
from tests.cli.running import holosign
from tests.grading.homework import make_course, write_homework
from tests.grading.rosters import CANVAS, cells

__all__ = ["holosign"]


def test_a_canvas_download_becomes_a_table_a_roster_and_a_page(holosign, home, tmp_path):
    make_course(Library())
    folder, out = tmp_path / "submissions", tmp_path / "out"
    write_homework(folder / "leeann_101_1_all.npz", "thanks", "meet", "cold")
    write_homework(folder / "nunezjose_LATE_102_2_meet.npz", "meet")
    write_homework(folder / "nunezjose_LATE_102_3_cold.npz", "thanks")
    (folder / "=x&amp;_7_4_essay.pdf").write_text("not a video")
    (tmp_path / "roster.csv").write_text(CANVAS, "utf-8")
    archive = shutil.make_archive(folder, "zip", folder)
    options = ["--course", "c", "--lesson", "week 1", "--roster", tmp_path / "roster.csv", "--out", out, "--json"]
    for source in (archive, folder):
        run = holosign("grade", source, *options)
        assert (run.status, [line.get("score") for line in run.lines]) == (1, [3, 1, None, None, None])
    assert cells((out / "grades.csv").read_bytes())[1:] == [
        ["Lee, Ann", "101", "3", "", "finished"],
        ["Núñez, José", "102", "1", "yes", "started"],
        ["김, 민지", "103", "", "", "not handed in"],
        ["'=x&amp;", "", "", "", "unreadable"],
    ]
    assert [row[-1] for row in cells((out / "roster.csv").read_bytes())[2:6]] == ["3", "3", "1", ""]
    page = (out / "index.html").read_text("utf-8")
    assert page.index("=x&amp;amp;") < page.index("Núñez") < page.index("Lee, Ann") < page.index("민지")

    (out / "grades.csv").write_text("my own changes")
    assert "left alone" in holosign("grade", folder, *options).err
    assert (out / "grades.csv").read_text() == "my own changes"
