import re
from string import ascii_uppercase, digits

import numpy as np
import pytest

from holosign.courses.builtin_courses import FOLDER, builtin_files
from holosign.motion.clip import RIGHT
from holosign.motion.hand import palm_frames, unit
from holosign.notation import SUFFIX, compile_variant, read_course, read_signs
from holosign.notation.compiler import FPS
from holosign.notation.places import ARM_PLACES
from tests.notation.overlap import PASSING_THROUGH, TOUCHING, between_hands, from_body

COURSES = {name: read_course(path) for name, path in builtin_files().items()}
FILES = sorted(file for file in FOLDER.rglob(f"*{SUFFIX}") if file.stem != "00-course")
TOUCHES_HAND = re.compile(f"touches other (?!{'|'.join(ARM_PLACES)})")
# Learners' progress is stored under these names.
RELEASED_WORDS = """hello, goodbye, please, thank you, sorry, yes, no, me, you, my, your, name, nice, meet, deaf,
hearing, friend, what, where, who, how, again, slow, understand, learn, sign, help, mother, family, man, woman, color,
black, white, blue, brown, apple, bird, book, paper, chair, bed, hat, school, eat, drink, cook, work, study, play,
dance, walk, change, want, can, forget, many, hot, now, time"""


def names(course):
    return [sign.name for sign in COURSES[course].signs]


def test_the_courses_have_their_signs():
    for alphabet in ("asl-alphabet", "auslan-alphabet", "isl-alphabet"):
        assert sorted(names(alphabet)) == list(ascii_uppercase)
    assert names("asl-digits") == list(digits)
    assert len(names("asl-words")) >= 500
    assert set(re.split(r",\s", RELEASED_WORDS)) <= set(names("asl-words"))
    assert names("asl-numbers") == [str(number) for number in range(101)]
    assert names("ksl-basics")[:8] == ["안녕하세요", "감사합니다", "만나다", "축하", "사랑", "아프다", "춥다", "아니다"]


@pytest.mark.parametrize("course", COURSES.values(), ids=COURSES)
def test_a_course_speaks_both_languages(course):
    for texts in [
        course.titles,
        course.descriptions,
        *(lesson.unit for lesson in course.lessons if lesson.unit),
        *(sign.descriptions for sign in course.signs),
        *(lesson.titles for lesson in course.lessons),
    ]:
        assert texts.keys() == {"en", "ko"}
    assert [name for lesson in course.lessons for name in lesson.signs] == [sign.name for sign in course.signs]


def test_american_words_come_in_short_lessons_of_their_own_names():
    lessons = COURSES["asl-words"].lessons
    assert [lesson.name for lesson in lessons if not 6 <= len(lesson.signs) <= 10] == []
    assert len({lesson.name for lesson in lessons}) == len(lessons)


def test_korean_signs_without_recordings_are_marked_unchecked():
    assert {sign.name for sign in COURSES["ksl-basics"].signs if sign.unchecked} == {"사랑", "아프다", "춥다", "축하"}


def test_only_j_and_z_move_in_the_american_alphabet():
    clips = {sign.name: compile_variant(sign.variants[0]) for sign in COURSES["asl-alphabet"].signs}
    assert [name for name, clip in clips.items() if np.ptp(clip.hands[:, 1], axis=0).max() > 0] == ["J", "Z"]


def test_digits_1_to_5_are_shown_palm_in_and_accepted_palm_out():
    for sign in COURSES["asl-digits"].signs[1:6]:
        forward = [palm_frames(compile_variant(variant).hands)[0, RIGHT, 2, 2] for variant in sign.variants]
        assert forward == pytest.approx([-1, 1], abs=0.05), sign.name


def test_the_numbers_start_with_the_same_digits():
    for digit, number in zip(COURSES["asl-digits"].signs, COURSES["asl-numbers"].signs[:10], strict=True):
        assert [variant.text for variant in digit.variants] == [variant.text for variant in number.variants]


def impossibilities(variant):
    clip = compile_variant(variant)
    hands, elbows = clip.hands[:, clip.seen[0]], clip.body[:, 9:11][:, clip.seen[0]]
    straightness = (unit(hands[:, :, 9] - hands[:, :, 0]) * unit(hands[:, :, 0] - elbows)).sum(-1)
    apart = between_hands(clip).min() if clip.seen.all() else np.inf
    found = {
        "too short or long": not 0.5 < clip.duration < 3.5,
        "inside the body": from_body(clip).min() <= 0,
        "too fast": np.linalg.norm(np.diff(hands[:, :, 0], axis=0), axis=-1).max() * FPS >= 2.5,
        "wrist bent past a right angle": straightness.min() <= 0,
        "through the other hand": apart <= PASSING_THROUGH,
        "not touching": apart >= TOUCHING and TOUCHES_HAND.search(variant.text),
    }
    return [name for name, holds in found.items() if holds]


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_a_person_could_make_every_variant(file):
    variants = {(sign.name, at): variant for sign in read_signs(file) for at, variant in enumerate(sign.variants)}
    assert {which: found for which, variant in variants.items() if (found := impossibilities(variant))} == {}
