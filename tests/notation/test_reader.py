import subprocess
import sys
import unicodedata

import numpy as np
import pytest

from holosign.notation import NotationError, compile_text, compile_variant, parse_course, read_course, read_signs
from holosign.notation.reader import MAX_BYTES, MAX_FILE_VARIANTS

HAND = "right: shape flat, palm down, fingers forward"
COURSE = f"""\
notation: 1
title: Everyday
title ko: 일상
language: Korean Sign Language
about: A few signs: enough to start.

# The first week.
lesson: Greetings
  title ko: 인사

sign: 감사합니다
  meaning: thank you
  meaning de: danke
  how: Tap your left hand.
  how ko: 왼손을 두드립니다.
  face: smile
  left: shape flat, palm down, fingers inward, before chest
  right: shape flat or shape B, palm inward, fingers forward, little edge touches the other back, taps twice
  variant: one-handed
  {HAND}

lesson: Directions
sign: RIGHT
  mirror: no
  checked: no
  right: shape R, palm forward, fingers up
  then right: 15 cm right
"""


def test_a_course_is_read_whole():
    course = parse_course(COURSE)
    assert course.titles == {"en": "Everyday", "ko": "일상"}
    assert course.descriptions == {"en": "A few signs: enough to start."}
    assert course.language == "Korean Sign Language"
    assert [(lesson.titles, lesson.signs) for lesson in course.lessons] == [
        ({"en": "Greetings", "ko": "인사"}, ["감사합니다"]),
        ({"en": "Directions"}, ["RIGHT"]),
    ]
    thanks, right = course.signs
    assert thanks.translations == {"en": "thank you", "de": "danke"}
    assert thanks.descriptions == {"en": "Tap your left hand.", "ko": "왼손을 두드립니다."}
    assert [variant.name for variant in thanks.variants] == ["", "", "one-handed"]
    assert (thanks.mirrorable, thanks.unchecked, right.mirrorable, right.unchecked) == (True, False, False, True)


def test_or_gives_each_choice_its_own_variant_with_the_first_first():
    first, second, _ = parse_course(COURSE).signs[0].variants
    assert "right: shape flat, palm inward" in first.text
    assert "right: shape b, palm inward" in second.text


def test_a_variants_text_stands_alone():
    for sign in parse_course(COURSE).signs:
        for variant in sign.variants:
            np.testing.assert_array_equal(compile_text(variant.text).hands, compile_variant(variant).hands)


SAVED = {
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "tabs": lambda text: text.replace("  ", "\t"),
    "no indentation": lambda text: text.replace("  ", ""),
    "wide spaces": lambda text: text.replace(" ", "\u00a0 ").replace("\n", " \n\n"),
    "tight commas": lambda text: text.replace(", ", ","),
    "full stop": lambda text: text.replace("twice", "twice."),
    "spaced keys": lambda text: text.replace("sign:", "Sign :"),
    "capitals": lambda text: "\n".join(
        line.upper() if line.strip().startswith(("left", "right", "then", "face", "mirror")) else line
        for line in text.splitlines()
    ),
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_files_as_people_save_them_read_the_same(tmp_path, save, encoding):
    (tmp_path / "a.signs").write_bytes(save(COURSE).removeprefix("\ufeff" * (encoding == "utf-16")).encode(encoding))
    assert read_course(tmp_path / "a.signs") == parse_course(COURSE)


@pytest.mark.parametrize(
    ("lines", "line", "message"),
    [
        ("right: shape flot", 2, "'flot' is not a handshape. Did you mean 'flat'? The choices are: flat, open-flat"),
        ("right: palm sideways", 2, "The choices are: up, down, forward, back, inward, outward, left, right."),
        ("right: palm", 2, "direction is missing"),
        ("right: palm up down", 2, "points nowhere"),
        ("right: touches knee", 2, "'knee' is not a place. The choices are: top of head, forehead"),
        ("right: nail touches chin", 2, "is not a part of the hand. The choices are: palm, back"),
        ("right: touches other knee", 2, "is not a part of the other hand"),
        ("right: index wobbly", 2, "The choices are: straight, cupped"),
        ("right: flutters", 2, "is not a phrase for a hand. The choices are: shape, palm"),
        ("right: circles up", 2, "like 'circles up then left 8 cm twice'"),
        ("right: taps 99 times", 2, "The choices are: once, twice, 3 times"),
        ("right: 500 cm up", 2, "at most 80 cm"),
        ("right: palm up, palm down", 2, "contradicts"),
        ("right:", 2, "phrase for a hand is missing"),
        ("right shape flat", 2, "a colon is missing"),
        ("rigth: shape flat", 2, "Did you mean 'right'?"),
        (f"then {HAND}", 2, "the first step has no 'then'"),
        (f"{HAND}\n{HAND}", 3, "write 'then right:'"),
        (f"{HAND}\nrepeat: twice", 3, "needs two steps"),
        (f"{HAND}\nface: grumpy", 3, "The choices are: neutral, smile"),
        (f"face: sad\n{HAND}\nface: joy", 4, "has a face already"),
        (f"{HAND}\nmirror: maybe", 3, "The choices are: yes, no."),
        (f"{HAND}\nvariant: empty", 3, "no hand is described"),
        (f"{HAND}\nsign: A\n{HAND}", 3, "line 1 has this sign already"),
        (f"{HAND}\nsign:", 3, "needs a name"),
        (f"how: One.\n{HAND}\nhow: Two.", 4, "given twice"),
        ("meaning: nothing", 1, "no hand is described"),
        (HAND + "\nthen right: 1 cm up" * 24, 26, "at most 24 steps"),
        (HAND + "\nthen right: 1 cm up" * 4 + "\nrepeat: 6 times", 7, "at most 24 steps"),
        (HAND + "\nthen right: 1 cm up or 2 cm up" * 5, 7, "more than 24 variants"),
        (f"variant:\n{HAND}\n" * 25, 50, "at most 24 variants"),
        ("how: " + "x" * 1000, 2, "at most 1000 characters"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_mistake_is_reported_with_its_line_and_the_choices(lines, line, message):
    with pytest.raises(NotationError, match=rf"^mine\.signs, line {line}: ") as error:
        parse_course(f"sign: a\n{lines}", "mine.signs")
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "there is no sign"),
        (b"notation: 2\n", "not a version of the notation that this Holosign reads"),
        (bytes(range(256)), "Save it again with the encoding UTF-8"),
        (b"\n" * (MAX_BYTES + 1), "at most 2 MB"),
    ],
    ids=["empty", "later version", "no text", "huge"],
)
def test_an_unreadable_file_is_named_with_the_cause(tmp_path, content, message):
    (tmp_path / "a.signs").write_bytes(content)
    with pytest.raises(NotationError, match=rf"^a\.signs.*{message}"):
        read_signs(tmp_path / "a.signs")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(NotationError, match=r"gone\.signs"):
        read_signs(tmp_path / "gone.signs")


def test_or_cannot_swell_a_small_file_without_end():
    choices = " or ".join(f"{n} cm up" for n in range(20))
    text = "".join(f"sign: {n}\nright: {choices}\n" for n in range(MAX_FILE_VARIANTS // 20 + 1))
    with pytest.raises(NotationError, match="at most 10,000 variants"):
        parse_course(text)


def test_reading_does_not_wait_for_scipy():
    code = f"import sys, holosign.notation as n; n.parse_course('sign: a\\n{HAND}'); sys.exit('scipy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_other_words_are_listed_by_language():
    [sign] = parse_course(
        f"sign: mother\nalso: mom,  Mommy , mom,\nalso ko: 엄마\nalso ja: 母、ママ\nalso de:\n{HAND}"
    ).signs
    assert sign.aliases == {"en": ["mom", "Mommy"], "ko": ["엄마"], "ja": ["母", "ママ"]}


def test_a_unit_holds_the_lessons_down_to_the_next():
    lessons = [f"lesson: {name}\nsign: {name}\n{HAND}\n" for name in "abcd"]
    course = parse_course("{}unit: Home\ntitle ko: 집\n{}{}unit: Work\n{}".format(*lessons))
    home = {"en": "Home", "ko": "집"}
    assert [lesson.unit for lesson in course.lessons] == [{}, home, home, {"en": "Work"}]
    with pytest.raises(NotationError, match="line 1: a unit starts with a lesson"):
        parse_course(f"unit: Home\nsign: a\n{HAND}")


def test_a_folder_is_one_course_in_the_order_of_its_files(tmp_path):
    (tmp_path / "2-more.signs").write_text(f"lesson: Two\nsign: b\n{HAND}")
    (tmp_path / "1-first.signs").write_text(f"title: Units\nlesson: One\nsign: a\n{HAND}")
    (tmp_path / "._1-first.signs").write_bytes(b"\x00\x05\x16\x07\xff")
    course = read_course(tmp_path)
    assert course.titles == {"en": "Units"}
    assert [(lesson.name, lesson.signs) for lesson in course.lessons] == [("One", ["a"]), ("Two", ["b"])]

    (tmp_path / "3-again.signs").write_text(f"sign: B\n{HAND}")
    with pytest.raises(NotationError, match=r"3-again\.signs, line 1: line 2 of 2-more\.signs has this sign already"):
        read_course(tmp_path)
