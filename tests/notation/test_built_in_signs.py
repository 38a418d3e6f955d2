from pathlib import Path
from string import ascii_uppercase, digits

import numpy as np
import pytest

import holosign
from holosign.motion.hand import unit
from holosign.notation import SUFFIX, compile_variant, read_course
from holosign.notation.compiler import FPS
from tests.notation.overlap import PASSING_THROUGH, TOUCHING, between_hands, from_body

COURSES = {
    path.stem: read_course(path) for path in (Path(holosign.__file__).parent / "courses/builtin").glob(f"*{SUFFIX}")
}


def names(course):
    return [sign.name for sign in COURSES[course].signs]


def test_the_six_courses_have_their_signs():
    for alphabet in ("asl-alphabet", "auslan-alphabet", "isl-alphabet"):
        assert sorted(names(alphabet)) == list(ascii_uppercase)
    assert names("asl-digits") == list(digits)
    assert len(names("asl-words")) == 60
    assert set(names("ksl-basics")) == {
        "감사합니다",
        "만나다",
        "안녕하세요",
        "사랑",
        "아프다",
        "춥다",
        "아니다",
        "축하",
    }


@pytest.mark.parametrize("course", COURSES.values(), ids=COURSES)
def test_a_course_speaks_both_languages_and_says_who_wrote_it(course):
    assert "model-written" in course.descriptions["en"]
    assert "not yet reviewed by Deaf signers" in course.descriptions["en"]
    assert "농인의 검수를 받지 않았습니다" in course.descriptions["ko"]
    for texts in [
        course.titles,
        *(sign.descriptions for sign in course.signs),
        *(lesson.titles for lesson in course.lessons),
    ]:
        assert texts.keys() == {"en", "ko"}
    assert [name for lesson in course.lessons for name in lesson.signs] == [sign.name for sign in course.signs]


def test_korean_signs_without_recordings_are_marked_unchecked():
    assert {sign.name for sign in COURSES["ksl-basics"].signs if sign.unchecked} == {"사랑", "아프다", "춥다", "축하"}


def test_only_j_and_z_move_in_the_american_alphabet():
    clips = {sign.name: compile_variant(sign.variants[0]) for sign in COURSES["asl-alphabet"].signs}
    assert [name for name, clip in clips.items() if np.ptp(clip.hands[:, 1], axis=0).max() > 0] == ["J", "Z"]


@pytest.mark.parametrize("course", COURSES.values(), ids=COURSES)
def test_a_person_could_make_every_variant(course):
    for sign in course.signs:
        for number, variant in enumerate(sign.variants):
            clip, which = compile_variant(variant), f"{sign.name}, variant {number}"
            hands, elbows = clip.hands[:, clip.seen[0]], clip.body[:, 9:11][:, clip.seen[0]]
            assert 0.5 < clip.duration < 3.5, which
            assert from_body(clip).min() > 0, which
            assert np.linalg.norm(np.diff(hands[:, :, 0], axis=0), axis=-1).max() * FPS < 2.5, which
            straightness = (unit(hands[:, :, 9] - hands[:, :, 0]) * unit(hands[:, :, 0] - elbows)).sum(-1)
            assert np.degrees(np.arccos(straightness.min())) < 90, which
            if clip.seen.all():
                apart = between_hands(clip).min()
                assert apart > PASSING_THROUGH, which
                assert apart < TOUCHING or "touches other" not in variant.text, which
