import pytest

from holosign.courses.building import add_to_course, create_course
from holosign.courses.combining import copy_lessons, merge_signs
from holosign.courses.manifest import Origin
from holosign.errors import HolosignError
from tests.courses.samples import KOREAN, add_signs, names_in, packed, sign


def test_a_sign_that_is_deleted_and_added_again_keeps_its_id_and_its_lesson(library, course):
    with library.edit("mine") as editor:
        editor.add_to_lesson("One", ["meet"])
        editor.rename(meet := editor.sign_named("meet"), "see")
        editor.set_deleted(meet, True)
    with library.edit("mine") as editor:
        take = editor.add_clip("See", sign("cold"))
    changed = library.open("mine")
    assert (changed.sign("see").id, changed.sign("see").takes) == (meet.id, [take])
    assert changed.lessons[0].signs == [meet.id]


def test_a_course_is_restored_under_another_name_where_its_own_is_taken(library, course):
    library.delete("mine")
    with library.create("mine") as editor:
        add_signs(editor, "cold")
    assert library.open("mine").id == "mine"
    restored = library.restore("mine")
    assert (restored.name, restored.id, names_in(restored)) == ("mine-2", "mine-2", ["thanks", "meet"])
    assert type(library)().open("mine").id == "mine"


def test_two_signs_are_merged(library, course):
    with library.edit("mine") as editor:
        editor.add_to_lesson("One", ["meet"])
        editor.sign_named("meet").translations = {"ko": "만나다"}
        merge_signs(editor, editor.sign_named("meet"), editor.sign_named("thanks"), "en")
    merged = library.open("mine")
    [only] = merged.signs
    assert (merged.sign("meet"), len(only.takes), only.translations) == (only, 2, {"ko": "만나다"})
    assert merged.lessons[0].signs == [only.id]
    with library.edit("mine") as editor:
        editor.set_deleted(editor.sign(course.sign("meet").id), False)
    assert library.open("mine").sign("meet").takes == course.sign("meet").takes


def test_lessons_are_copied_from_other_courses_and_her_own_signs_stay(library, course):
    builtin = library.open("ksl-basics")
    lesson = next(each for each in builtin.lessons if builtin.sign(KOREAN["cold"]).id in each.signs)
    with library.edit("mine") as editor:
        editor.add_to_lesson("Mine", ["meet"])
    with library.create("other") as editor:
        own = editor.add_clip(KOREAN["cold"], sign("love"))
        assert copy_lessons(editor, builtin, [lesson.title.upper()]) == [KOREAN["cold"]]
        copy_lessons(editor, library.open("mine"), ["Mine", "Mine"])
        with pytest.raises(HolosignError, match="no lesson 'Mien'"):
            copy_lessons(editor, library.open("mine"), ["Mien"])
    library.delete("mine")
    other = library.open("other")
    assert [len(each.signs) for each in other.lessons] == [len(lesson.signs), 1]
    assert (other.sign(KOREAN["cold"]).takes, other.model_written) == ([own], True)
    assert len(other.clip(other.take("meet"))) == len(sign("meet"))


def test_a_folder_added_again_keeps_renamed_signs_and_takes_up_corrections(library, tmp_path):
    def fail(path, cause):
        pytest.fail(f"{path}: {cause}")

    (folder := tmp_path / "signs").mkdir()
    for name in ("cold", "love"):
        (folder / f"{name}.npz").write_bytes(packed(sign(name)))
    (folder / "metadata.csv").write_text("file_name,label\ncold.npz,cold\nlove.npz,lvoe\n")
    create_course(library, "week", [folder], fail)
    with library.edit("week") as editor:
        editor.rename(editor.sign_named("cold"), "chilly")
    (folder / "metadata.csv").write_text("file_name,label\ncold.npz,cold\nlove.npz,love\n")
    assert names_in(add_to_course(library, "week", [folder], fail)) == ["chilly", "love"]


def test_a_take_that_does_not_know_its_file_is_not_doubled_either(library, course):
    with library.edit("mine") as editor:
        editor.rename(editor.sign_named("meet"), "see")
        editor.sign_named("see").takes[0].set_trim(0.1, 0.6)
        take = editor.add_clip("meet", sign("meet"), trim=(0.0, 1.0), origin=Origin(digest="0", path="meet.npz"))
    assert (names_in(library.open("mine")), take.span) == (["thanks", "see"], (0.1, 0.6))
