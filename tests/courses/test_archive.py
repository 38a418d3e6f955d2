import json
import random
import zipfile
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest

from holosign.courses import Library
from holosign.courses.archive import export_course, import_course
from holosign.courses.videos import transcode
from holosign.errors import HolosignError
from holosign.formats.video import read_frames
from tests.courses.samples import names_in, recording, sign, time_shown, write_phone_video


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


def test_what_was_trimmed_away_does_not_travel(library, course, elsewhere, tmp_path):
    transcode(write_phone_video(tmp_path / "a.mov"), tmp_path / "a.mp4")
    with library.edit("mine") as editor:
        editor.add_clip("cold", recording("cold", rest=1), tmp_path / "a.mp4").set_trim(1.2, 1.8)
    export_course(library.open("mine"), tmp_path / "out", videos=True)
    arrived = import_course(elsewhere, tmp_path / "out")
    whole, kept = arrived.clip(arrived.take("cold"), trimmed=False), recording("cold", rest=1).between(1.2, 1.8)
    np.testing.assert_array_equal(whole.hands, kept.hands)
    frames = list(read_frames(arrived.video(arrived.take("cold"))))
    assert 1.2 <= time_shown(frames[0].pixels) < time_shown(frames[-1].pixels) <= 1.8
    for time, pixels in frames:
        assert time_shown(pixels) == pytest.approx(time - whole.times[0] + kept.times[0], abs=0.05)


@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_bytes(path.read_bytes()[:300])])
def test_a_damaged_take_hurts_only_its_sign_by_name_until_it_is_added_again(library, elsewhere, tmp_path, damage):
    (tmp_path / "junk.mp4").write_bytes(b"junk")
    with library.create("mine") as editor:
        lost, first = editor.add_clip("thanks", sign("thanks")), editor.add_clip("meet", sign("meet"))
        second = editor.add_clip("meet", sign("love"))
        editor.add_clip("cold", sign("cold"), tmp_path / "junk.mp4")
    course = library.open("mine")
    for take in (lost, first):
        damage(course.path(take.clip))

    assert course.take("meet") == second
    with pytest.raises(HolosignError, match="'thanks' in the course 'mine'"):
        course.clip(course.take("thanks"))
    left_out = export_course(course, tmp_path / "out", videos=True)
    assert [sentence.split("'")[1] for sentence in left_out] == ["thanks", "meet", "cold"]
    assert names_in(import_course(elsewhere, tmp_path / "out")) == ["meet", "cold"]
    assert [example.sign for example in course.examples()] == ["meet", "cold"]

    with library.edit("mine") as editor:
        editor.add_clip("thanks", sign("thanks"))
    assert [example.sign for example in library.open("mine").examples()] == ["thanks", "meet", "cold"]
