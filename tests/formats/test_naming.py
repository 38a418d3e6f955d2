"""Which names in a data set folder are taken for signs, and which for lessons."""

import pytest

from holosign.courses import Library
from holosign.courses.building import create_course
from holosign.courses.imports.preparing import prepare_waiting
from holosign.courses.imports.publishing import publish, tray_of
from holosign.errors import HolosignError
from holosign.formats.clip_file import save_clip
from holosign.formats.dataset import entries_of, read_dataset
from tests.recordings import sign

TOPICS = {"Food/apple.npz": "wave", "Food/drink.npz": "knock", "Animals/bird.npz": "point"}


@pytest.fixture
def folder(tmp_path):
    def holding(names):
        for name in names.split():
            (tmp_path / "set" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "set" / name).touch()
        return tmp_path / "set"

    return holding


def labels(folder):
    return " ".join(entry.label for entry in read_dataset(folder))


@pytest.mark.parametrize(
    ("names", "expected", "message"),
    [
        ("book/1.mp4 book/IMG_0042.mov cat/a.mp4 cat/take.mp4", "book book cat cat", ""),
        ("book/book_anna.mp4 book/book-slow.mp4 cat/cat.mp4", "book book cat", ""),
        ("book/anna.mp4 book/ben.mp4 cat/anna.mp4 cat/ben.mp4", "book book cat cat", "taken for one sign"),
        ("book/anna.mp4 cat/ben.mp4", "book cat", "taken for one sign"),
        ("Animals/bird.mp4 Food/apple.mp4 Food/seafood.mp4 hello.mp4", "hello bird apple seafood", "for a lesson"),
        ("Food/apple/1.mp4 Food/apple/2.mp4 Food/drink/1.mp4", "apple apple drink", "for a lesson"),
        ("book.m2ts cat.r3d notes.txt", "book", "were left out: .r3d"),
    ],
)
def test_folders_are_signs_or_lessons_by_the_names_in_them(folder, caplog, names, expected, message):
    assert labels(folder(names)) == expected
    assert message in caplog.text if message else not caplog.text


@pytest.mark.parametrize(
    "names",
    ["Food/orange.mp4 Food/apple.mp4 Colours/orange.mp4 Colours/red.mp4", "book/1.mp4 cat/anna.mp4 cat/ben.mp4"],
)
def test_folders_that_could_be_either_are_refused_where_labels_matter(folder, names):
    with pytest.raises(HolosignError, match="could be signs or lessons"):
        read_dataset(folder(names))
    assert [entry.problem for entry in entries_of([folder(names)])] == [None] * len(names.split())


@pytest.mark.parametrize("heading", ["gloss", "ID-gloss", "Sign", "word"])
def test_the_label_column_goes_by_other_names(folder, heading):
    (folder("0001.mp4") / "metadata.csv").write_text(f"file_name,{heading}\n0001.mp4,bird\n")
    assert labels(folder("")) == "bird"


def test_numbered_files_are_not_made_signs_when_a_table_may_name_them(folder):
    (folder("0001.mp4") / "metadata.csv").write_text("file_name,Gebärde\n0001.mp4,Vogel\n", "utf-8")
    with pytest.raises(HolosignError, match="rename one of gebärde to 'label'"):
        read_dataset(folder(""))


@pytest.mark.parametrize("by_studio", [False, True])
def test_a_course_gets_its_lessons_from_folders(tmp_path, monkeypatch, by_studio):
    monkeypatch.setenv("HOLOSIGN_WORKER", "1")
    library = Library()
    for name, motion in TOPICS.items():
        save_clip(sign(motion), tmp_path / "set" / name)
    if by_studio:
        with library.create("c"):
            pass
        tray = tray_of(library, "c")
        for name in TOPICS:
            content = (tmp_path / "set" / name).read_bytes()
            tray.append(tray.announce(name, len(content), 0).id, 0, content)
        prepare_waiting(tray)
        publish(library, "c")
    else:
        create_course(library, "c", [tmp_path / "set"], pytest.fail)
    course = library.open("c")
    lessons = {lesson.title: [course.sign(each).name for each in lesson.signs] for lesson in course.lessons}
    assert lessons == {"Food": ["apple", "drink"], "Animals": ["bird"]}
