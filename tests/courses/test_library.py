import errno
import os
import time
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from holosign.courses import Library, NotFoundError
from holosign.courses.editor import reorder
from holosign.courses.manifest import Lesson
from holosign.courses.names import course_name, name_from_title
from holosign.errors import HolosignError
from tests.courses.samples import add_signs, names_in, sign


def test_a_course_gives_back_its_clips_and_recognises_them(course):
    np.testing.assert_array_equal(course.clip(course.take("MEET")).hands, sign("meet").hands)
    assert course.recogniser().recognize(sign("thanks")).candidates[0].sign == "thanks"


def test_reopening_reads_no_clip(course):
    course.recogniser().recognize(sign("meet"))
    for path in (course.folder / "takes").iterdir():
        path.unlink()
    assert Library().open("mine").recogniser().recognize(sign("meet")).candidates[0].sign == "meet"


def test_another_writers_change_is_noticed_and_nothing_else_reopens(library, course):
    assert library.open("mine") is course
    with Library().edit("mine") as editor:
        add_signs(editor, "cold")
    assert names_in(library.open("mine")) == ["thanks", "meet", "cold"]
    Library().delete("mine")
    with pytest.raises(NotFoundError):
        library.open("mine")


def test_a_signs_id_outlasts_its_name_and_is_not_given_again(library, course):
    first = course.sign("meet").id
    with library.edit("mine") as editor:
        editor.sign(first).name = "see"
    with library.edit("mine") as editor:
        add_signs(editor, "meet")
    assert library.open("mine").sign("see").id == first != library.open("mine").sign("meet").id


def test_adding_a_take_again_adds_nothing(library, course):
    with library.edit("mine") as editor:
        editor.add_clip(" Meet ", sign("meet"))
    assert library.open("mine").manifest == course.manifest


def test_writers_at_once_lose_nothing(library, course):
    def add(number):
        with Library().edit("mine") as editor:
            editor.add_clip(f"sign {number}", sign("cold")[number:])

    with ThreadPoolExecutor(6) as writers:
        list(writers.map(add, range(12)))
    assert len(library.open("mine").examples()) == 14


def test_a_full_disk_is_named_and_harms_nothing(library, course, monkeypatch):
    before, synced = sorted(course.folder.rglob("*")), []

    def fill_up(descriptor):
        if synced:  # the clip fits, and the manifest does not
            raise OSError(errno.ENOSPC, "No space left on device")
        synced.append(descriptor)

    monkeypatch.setattr(os, "fsync", fill_up)
    with pytest.raises(HolosignError, match="not changed: No space left"), library.edit("mine") as editor:
        add_signs(editor, "cold")
    assert sorted(course.folder.rglob("*")) == before
    assert names_in(library.open("mine")) == ["thanks", "meet"]


def test_a_failed_creation_leaves_no_course(library):
    with pytest.raises(HolosignError, match="name"), library.create("new") as editor:
        editor.add_clip("", sign("meet"))
    assert [path.name for path in library.folder.iterdir()] == [".locks"]


def test_two_signs_cannot_share_a_name(library, course):
    with pytest.raises(HolosignError, match="two signs are called 'meet'"), library.edit("mine") as editor:
        editor.sign(course.sign("thanks").id).name = "Meet"


def test_files_go_only_when_the_bin_is_emptied(library, course):
    clip = course.path(course.take("meet").clip)
    with library.edit("mine") as editor:
        editor.add_to_lesson("One", ["thanks", "meet"])
        editor.sign(course.sign("meet").id).deleted = True
    assert library.open("mine").lessons[0].signs == [course.sign("thanks").id]
    assert clip.exists()
    with library.edit("mine") as editor:
        editor.empty_bin()
    assert not clip.exists()
    assert len(library.open("mine").examples()) == 1


def test_a_deleted_course_can_be_restored_for_a_month(library, course):
    library.delete("mine")
    assert "mine" not in library.names()
    assert names_in(library.restore("MINE")) == ["thanks", "meet"]
    library.delete("mine")
    long_ago = time.time() - 31 * 86_400
    os.utime(library.deleted()[0].folder.parent, (long_ago, long_ago))
    assert not library.deleted()


def test_a_built_in_course_is_changed_through_a_copy(library):
    with pytest.raises(HolosignError, match="built in"):
        library.delete("ksl-basics")
    original = library.open("ksl-basics")
    copy = library.copy("ksl-basics", "mine")
    with library.edit("mine") as editor:
        own = editor.add_clip("만나다", sign("cold"))
    assert [each.id for each in copy.signs] == [each.id for each in original.signs]
    assert library.open("mine").take("만나다") == own
    assert original.take("만나다").model_written


def test_a_damaged_cache_of_written_signs_is_made_again(library):
    course = library.open("ksl-basics")
    clip = course.clip(course.take("사랑"))
    [cached] = (library.cache / "written").iterdir()
    cached.write_bytes(b"PK")
    np.testing.assert_array_equal(course.clip(course.take("사랑")).hands, clip.hands)


def test_one_broken_course_hides_no_other(library, course):
    library.copy("mine", "other")
    (course.folder / "course.json").write_text("{")
    assert {"other", "ksl-basics"} <= {each.name for each in library.courses()}


def test_a_name_is_found_however_it_is_typed(library):
    with library.create("수어 A"):
        pass
    assert library.open(unicodedata.normalize("NFD", "수어 a")).name == "수어 A"
    with pytest.raises(HolosignError, match="already"):
        library.check_free("수어  a")


@pytest.mark.parametrize("name", ["", "..", "../up", "a/b", "a\\b", "/abs", ".locks", "nul", "a.", "a\0", "x" * 61])
def test_no_course_name_leaves_the_folder(library, name):
    with pytest.raises(HolosignError, match="cannot name a course"), library.create(name):
        pass
    with pytest.raises(NotFoundError):
        library.open(name)


@given(st.text())
def test_any_title_gives_a_usable_free_name(title):
    first = name_from_title(title, set())
    second = name_from_title(title, {first})
    assert course_name(first) == first != second == course_name(second)
    assert len(os.fsencode(second)) < 255


@given(st.lists(st.sampled_from("abcdefx")))
def test_reordering_moves_only_what_is_named(ids):
    parts = [Lesson(id=letter, title=letter) for letter in "abcdef"]
    reorder(parts, ids)
    order = [part.id for part in parts]
    assert [each for each in order if each in ids] == [each for each in dict.fromkeys(ids) if each != "x"]
    assert all(order["abcdef".index(each)] == each for each in "abcdef" if each not in ids)
