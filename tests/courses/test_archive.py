import json
import random
import zipfile
from contextlib import suppress

import pytest

from holosign.courses import Library
from holosign.courses.archive import export_course, import_course
from holosign.courses.videos import transcode
from holosign.errors import HolosignError
from tests.courses.samples import names_in, sign, write_phone_video


@pytest.fixture
def elsewhere(tmp_path):
    return Library(tmp_path / "elsewhere")


@pytest.fixture
def members(course, tmp_path):
    export_course(course, tmp_path / "clean.holosign")
    with zipfile.ZipFile(tmp_path / "clean.holosign") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def a_take(members):
    return next(name for name in members if name.startswith("takes/"))


@pytest.mark.parametrize("videos", [False, True])
def test_a_course_arrives_whole_with_videos_only_if_asked(library, course, elsewhere, tmp_path, videos):
    transcode(write_phone_video(tmp_path / "a.mov", seconds=1), tmp_path / "a.mp4")
    with library.edit("mine") as editor:
        editor.add_clip("cold", sign("cold"), tmp_path / "a.mp4")
        editor.add_to_lesson("One", ["cold", "meet"])
        editor.sign(course.sign("thanks").id).deleted = True
    export_course(library.open("mine"), tmp_path / "out", videos)
    arrived = import_course(elsewhere, tmp_path / "out")
    assert [example.sign for example in arrived.examples()] == ["meet", "cold"]
    assert arrived.lessons == library.open("mine").lessons
    assert bool(arrived.video(arrived.take("cold"))) == videos
    assert len(zipfile.ZipFile(tmp_path / "out").namelist()) == 3 + videos
    assert import_course(elsewhere, tmp_path / "out").name == "mine-2"


def test_a_built_in_course_stays_marked_as_model_written(library, elsewhere, tmp_path):
    export_course(library.open("ksl-basics"), tmp_path / "out")
    assert import_course(elsewhere, tmp_path / "out").model_written


def test_a_folder_that_a_person_zipped_imports_and_nothing_else_in_it_is_written(members, elsewhere, tmp_path):
    extras = {"../escaped": b"x", "mine/../../escaped": b"x", "__MACOSX/mine/._course.json": b"x"}
    path = zipped(tmp_path / "a.zip", {f"mine/{name}": content for name, content in members.items()} | extras)
    assert names_in(import_course(elsewhere, path)) == ["thanks", "meet"]
    assert not list(tmp_path.rglob("escaped"))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda members: members.pop(a_take(members)), "lacks takes/"),
        (lambda members: members.pop("course.json"), "no course archive"),
        (lambda members: members.update({a_take(members): b"junk"}), "unusable"),
        (lambda members: members.update({a_take(members): bytes(30_000_000)}), "unpacks to"),
        (lambda members: members.update({"course.json": members["course.json"].replace(b"takes/", b"../")}), "clip"),
    ],
)
def test_a_bad_archive_is_refused_and_leaves_nothing(members, elsewhere, tmp_path, change, message):
    change(members)
    with pytest.raises(HolosignError, match=message):
        import_course(elsewhere, zipped(tmp_path / "bad", members))
    assert not list(elsewhere.root.rglob("*.npz"))


def test_a_title_is_never_a_path(members, elsewhere, tmp_path):
    members["course.json"] = json.dumps(json.loads(members["course.json"]) | {"title": "../../up"})
    assert import_course(elsewhere, zipped(tmp_path / "a", members)).folder == elsewhere.folder / "up"


def test_any_damaged_byte_gives_the_course_or_a_message(members, elsewhere, tmp_path):
    content, dice = (tmp_path / "clean.holosign").read_bytes(), random.Random(0)
    for _ in range(60):
        damaged = bytearray(content)
        damaged[dice.randrange(-260, 60)] = dice.randrange(256)  # where the ZIP's own records are
        (tmp_path / "damaged").write_bytes(damaged)
        with suppress(HolosignError):
            assert len(import_course(elsewhere, tmp_path / "damaged").examples()) == 2
