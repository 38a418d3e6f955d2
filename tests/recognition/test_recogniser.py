from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from holosign.errors import HolosignError
from holosign.motion.clip import Observed
from holosign.motion.transforms import mirror
from holosign.recognition.recogniser import Recogniser
from holosign.recognition.results import Example, StoredExample
from tests.recognition.signs import SIGNS, attempt, course, lowered, no_hands, written


@pytest.fixture(scope="module")
def everything():
    return course()


@pytest.mark.parametrize("name", SIGNS)
def test_an_attempt_is_named_and_right_with_either_hand(everything, name):
    for clip in (attempt(name), mirror(attempt(name))):
        assert everything.recognize(clip).sign == name
        assert everything.check(clip, name).verdict == "right"


@given(st.sampled_from(list(SIGNS)), st.sampled_from(list(SIGNS)), st.sampled_from(["auto", "left", "right"]))
def test_check_agrees_with_recognize(everything, made, asked, hand):
    judged = everything.check(attempt(made), asked, hand)
    [candidate] = [each for each in everything.recognize(attempt(made), hand).candidates if each.sign == asked]
    assert candidate.accepted == (judged.verdict in ("right", "almost")) == (judged.score > 0.5)
    assert not candidate.accepted or candidate.score == pytest.approx(judged.score, abs=1e-4)


def test_a_sign_outside_the_course_is_refused_and_gets_no_name():
    judged = course("wave").check(attempt("rise"), "wave")
    assert (judged.verdict, judged.instead) == ("wrong", None)
    assert course("wave").recognize(attempt("rise")).sign is None


def test_unseen_hands_are_never_wrong(everything):
    assert everything.check(no_hands(), "wave").verdict == "unseen"
    assert everything.recognize(no_hands()).candidates == []


@pytest.mark.parametrize(
    "idle",
    [
        "right: shape claw, palm inward, fingers up, fingertips touches top of head, wiggles 4 times",
        "right: shape relaxed, palm down, fingers forward, before waist\nthen right: 25 cm outward and forward",
        "both: shape relaxed, palm down, fingers forward, before waist",
    ],
    ids=["scratching", "reaching", "resting"],
)
def test_idle_hands_get_no_name(everything, idle):
    assert everything.recognize(attempt(idle)).sign is None


def test_a_fist_that_hangs_by_the_hip_is_no_letter(everything):
    assert everything.recognize(lowered(attempt("A"))).sign is None


def test_every_variant_of_a_sign_is_right():
    recogniser = Recogniser([Example("hello", written("wave")), Example("hello", written("knock"))])
    assert [recogniser.check(attempt(name), "hello").verdict for name in ("wave", "knock", "rise")] == [
        "right",
        "right",
        "wrong",
    ]


@pytest.mark.parametrize("taught", [written("wave"), mirror(written("wave"))], ids=["right-handed", "left-handed"])
def test_the_stated_hand_is_held_to_whichever_the_teacher_has(taught):
    recogniser = Recogniser([Example("wave", taught)])
    assert recogniser.check(mirror(attempt("wave")), "wave", "left").verdict == "right"
    judged = recogniser.check(attempt("wave"), "wave", "left")
    assert (judged.verdict, judged.hints[0].code, judged.hints[0].hand) == ("wrong", "hand-other", "left")
    assert judged.reference.seen.any(0).tolist() == [True, False]


def test_a_sign_that_is_not_mirrored_is_right_only_as_shown():
    recogniser = Recogniser([Example("wave", written("wave"), mirrorable=False)])
    assert recogniser.check(attempt("wave"), "wave", "left").verdict == "right"
    assert recogniser.check(mirror(attempt("wave")), "wave", "left").verdict == "wrong"


def test_a_place_that_the_sensor_cannot_see_changes_nothing(everything):
    clip = replace(attempt("mother"), body=None, observed=Observed(location=False))
    judged = everything.check(replace(clip, hands=clip.hands - [0, 0.2, 0]), "mother")
    assert judged.verdict == "right"
    assert judged.score == pytest.approx(everything.check(clip, "mother").score, abs=0.02)


def test_cached_examples_are_not_read_again_and_a_damaged_cache_is_rebuilt(tmp_path):
    loaded = []

    def opened():
        examples = [StoredExample(name, name, lambda name=name: loaded.append(name) or written(name)) for name in SIGNS]
        return Recogniser(examples, tmp_path).recognize(attempt("wave"))

    first = opened()
    assert set(loaded) == set(SIGNS)
    loaded.clear()
    assert opened() == first
    assert "knock" not in loaded  # only the nearest few are read, for the critic
    [cached] = tmp_path.glob("*.npy")
    cached.write_bytes(cached.read_bytes()[:500])
    assert opened() == first


def test_a_take_that_cannot_be_read_hurts_only_its_sign_until_it_is_mended(tmp_path):
    def opened(load):
        return Recogniser([Example("wave", written("wave")), StoredExample("rise", "key", load)], tmp_path)

    def damaged():
        raise HolosignError("the take of 'rise' is damaged")

    assert opened(damaged).check(attempt("wave"), "wave").verdict == "right"
    assert opened(damaged).recognize(attempt("wave")).sign == "wave"
    with pytest.raises(HolosignError, match="'rise' is damaged"):
        opened(damaged).check(attempt("rise"), "rise")
    assert opened(lambda: written("rise")).check(attempt("rise"), "rise").verdict == "right"
    damaged_since_cached = opened(damaged)
    assert damaged_since_cached.check(attempt("rise"), "wave").verdict == "wrong"
    assert (damaged_since_cached.recognize(attempt("rise")).sign, damaged_since_cached.confusable()) == (None, [])


def test_signs_too_alike_are_paired():
    examples = [Example("wave", written("wave")), Example("rise", written("rise")), Example("hi", attempt("wave"))]
    assert Recogniser(examples).confusable() == [("wave", "hi")]


def test_an_unknown_sign_is_an_error(everything):
    with pytest.raises(HolosignError, match="no sign 'book'"):
        everything.check(attempt("wave"), "book")
