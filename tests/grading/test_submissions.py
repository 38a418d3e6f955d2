import zipfile

import pytest

from holosign.errors import HolosignError
from holosign.grading.submissions import find_submissions

SIGNS = ["book", "thank you"]


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("leeann_101_5550_IMG_0042.MOV", ("leeann", "101", False, None)),
        ("submissions/leeann_LATE_101_5550_thank+you-1.mp4", ("leeann", "101", True, "thank you")),
        ("Ann Lee_101_assignsubmission_file/Book.mp4", ("Ann Lee", "101", False, "book")),
        ("Ann Lee_101_assignsubmission_file_/week 1.mp4", ("Ann Lee", "101", False, None)),
        ("김 민지_103_assignsubmission_file_book.mp4", ("김 민지", "103", False, "book")),
        ("Week 1/Ann Lee/book (2).mp4", ("Ann Lee", None, False, "book")),
        ("Week 1/Ann Lee.mp4", ("Ann Lee", None, False, None)),
        ("Ann Lee - thank_you.mp4", ("Ann Lee", None, False, "thank you")),
        ("VID_20270104_113500_1.mp4", ("VID_20270104_113500_1", None, False, None)),
        ("../../Ann.mp4", ("Ann", None, False, None)),
    ],
)
def test_a_file_is_known_by_its_name(tmp_path, name, expected):
    archive = zipped(tmp_path / "all.zip", {name: "x", "__MACOSX/._a.mp4": "x", "grades.csv": "x"})
    [found] = find_submissions(archive, SIGNS, tmp_path / "scratch")
    assert (found.student, found.platform_id, found.late, found.sign) == expected
    assert found.path.is_relative_to(tmp_path / "scratch")


def test_a_zip_that_is_damaged_or_swells_is_refused(tmp_path):
    swelling = zipped(tmp_path / "big.zip", {"a.mp4": bytes(10**6)})
    (tmp_path / "cut.zip").write_bytes(swelling.read_bytes()[:100])
    for name, cause in [("big", "far more than videos"), ("cut", "download it again")]:
        with pytest.raises(HolosignError, match=cause):
            find_submissions(tmp_path / f"{name}.zip", SIGNS, tmp_path / name)
