import zipfile

import pytest

from holosign.courses import Library
from holosign.courses.archive import export_course, import_course
from holosign.courses.recording import add_recording
from holosign.courses.reviews import give_review, load_reviews, withdraw, write_reviews
from holosign.errors import HolosignError
from tests.courses.samples import KOREAN, sign, write_phone_video

LOVE, COLD = KOREAN["love"], KOREAN["cold"]


@pytest.fixture
def elsewhere(tmp_path):
    return Library(tmp_path / "elsewhere")


def review(library, course, name, reviewer="Min", approved=True, comment=None):
    with library.review(course) as editor:
        give_review(found := editor.existing(name), reviewer, approved, comment, found.fingerprint)


def exported(course, path, videos=False):
    with path.open("wb") as file:
        assert write_reviews(course, file, videos) == []
    return path


@pytest.mark.parametrize(
    ("change", "lapses"),
    [
        (lambda editor, meet: editor.rename(meet, "part"), True),
        (lambda editor, meet: meet.takes[0].set_trim(0.1, 0.6), True),
        (lambda editor, meet: editor.add_clip("meet", sign("cold")), True),
        (lambda editor, meet: meet.update({"descriptions": {"en": "Wave."}}), True),
        (lambda editor, meet: meet.update({"notes": "On Friday's test", "aliases": {"en": ["see"]}}), False),
    ],
)
def test_an_approval_lapses_when_the_sign_changes_and_no_comment_renews_it(library, course, change, lapses):
    review(library, "mine", "meet")
    with library.edit("mine") as editor:
        change(editor, meet := editor.sign_named("meet"))
    assert library.open("mine").sign(meet.id).approved_by == ([] if lapses else ["Min"])
    review(library, "mine", meet.name, approved=None, comment="Hm")
    assert library.open("mine").sign(meet.id).approved_by == ([] if lapses else ["Min"])


def test_a_review_of_a_built_in_course_is_loaded_elsewhere(library, elsewhere, tmp_path):
    review(library, "ksl-basics", COLD, comment="Good")
    video = write_phone_video(tmp_path / "phone.mov")
    add_recording(library, "ksl-basics", LOVE, sign("meet"), video, reviewer="Min")
    reviewed = Library().open("ksl-basics")
    assert reviewed.builtin
    assert not any(name.endswith(".mp4") for name in zipfile.ZipFile(exported(reviewed, tmp_path / "a")).namelist())
    path = exported(reviewed, tmp_path / "b", videos=True)
    assert load_reviews(elsewhere, "ksl-basics", path).replaced == [LOVE]
    assert load_reviews(elsewhere, "ksl-basics", path).replaced == []
    course = elsewhere.open("ksl-basics")
    assert (course.sign(COLD).approved_by, course.sign(COLD).reviews[0].comment) == (["Min"], "Good")
    assert course.sign(LOVE).approved_by == ["Min"]
    assert course.video(course.take(LOVE))
    assert elsewhere.copy("ksl-basics", "copy").video(course.take(LOVE))

    with elsewhere.review("ksl-basics") as editor:
        withdraw(editor, editor.existing(LOVE), "min")
    assert elsewhere.open("ksl-basics").sign(LOVE) == Library(tmp_path / "new").open("ksl-basics").sign(LOVE)
    assert not list(elsewhere.folder.glob(".reviews/*/videos/*"))


def test_a_review_of_an_exported_course_counts_for_the_original(library, course, elsewhere, tmp_path):
    with library.edit("mine") as editor:
        editor.sign_named("meet").takes[0].set_trim(0.1, 0.8)
        editor.add_clip("cold", sign("cold"))
    export_course(library.open("mine"), tmp_path / "mine.holosign")
    import_course(elsewhere, tmp_path / "mine.holosign")
    review(elsewhere, "mine", "meet")
    for name in ("thanks", "cold"):
        add_recording(elsewhere, "mine", name, sign("love"), None, reviewer="Min")
    add_recording(library, "mine", "cold", sign("meet"), None, alone=True)
    loaded = load_reviews(library, "mine", exported(elsewhere.open("mine"), tmp_path / "review"))
    assert (loaded.reviewed, loaded.replaced, loaded.changed) == (["meet"], ["thanks"], ["cold"])
    assert [each.approved_by for each in library.open("mine").signs] == [["Min"], ["Min"], []]


def test_an_archive_holds_approvals_and_no_comments(library, course, tmp_path):
    review(library, "mine", "meet", comment="Between us")
    export_course(library.open("mine"), tmp_path / "mine.holosign")
    [given] = import_course(library, tmp_path / "mine.holosign").sign("meet").reviews
    assert (given.approved, given.comment) == (True, "")


def test_what_is_no_review_of_this_course_is_refused(library, course, tmp_path):
    review(library, "ksl-basics", COLD)
    export_course(course, tmp_path / "archive")
    (tmp_path / "text").write_text("words")
    for path in (exported(library.open("ksl-basics"), tmp_path / "other"), tmp_path / "archive", tmp_path / "text"):
        with pytest.raises(HolosignError, match=r"none of its signs|no review file"):
            load_reviews(library, "mine", path)
    assert library.open("mine") is course
