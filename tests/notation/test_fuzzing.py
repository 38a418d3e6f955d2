import re

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from holosign.notation import NotationError, compile_text, compile_variant, parse_course
from holosign.notation.handshapes import BENDS, HANDSHAPES, THUMBS
from holosign.notation.motions import MOTIONS
from holosign.notation.phrases import DIRECTIONS, RELATIONS
from holosign.notation.places import ARM_PLACES, BODY_PLACES, PARTS
from holosign.notation.steps import STEP_KEYS
from tests.notation.overlap import PASSING_THROUGH, between_hands, from_body


def one_of(*tables):
    return st.sampled_from([word for table in tables for word in table])


def joined(*parts, by=" "):
    return st.tuples(*(st.just(part) if isinstance(part, str) else part for part in parts)).map(by.join)


directions = st.lists(one_of(DIRECTIONS), min_size=1, max_size=2).map(" and slightly ".join)
on_body = joined(one_of(PARTS), one_of(RELATIONS), one_of(BODY_PLACES))
on_other = joined(one_of(PARTS), one_of(RELATIONS), "other", one_of(PARTS, ARM_PLACES))
motions = one_of([kind.example for kind in MOTIONS.values()], [""])
turns = one_of(
    f"palm {palm}, fingers {fingers}"
    for palms, fingers in [("forward back inward", "up"), ("up down inward", "forward"), ("up down back", "inward")]
    for palm in palms.split()
)
poses = joined(joined("shape", one_of(HANDSHAPES)), turns, by=", ")
phrases = st.one_of(
    poses,
    on_body,
    on_other,
    motions,
    joined(one_of(["palm", "fingers", "arcs", "0 cm", "7.5 cm", "80 cm", "shakes 0 cm"]), directions),
    joined(one_of(["thumb", "all", "ring"]), one_of(BENDS, THUMBS)),
    st.lists(one_of(["or", "then", "cm", "times", "9" * 30, "slightly", "other", "taps", "٣"]), max_size=3).map(
        " ".join
    ),
    st.text(max_size=8),
)
keys = one_of(STEP_KEYS, STEP_KEYS, ["sign", "lesson", "variant", "how ko", "mirror", "title"])
lines = joined(keys, st.lists(phrases, max_size=3).map(", ".join), by=": ")


def compiles_or_names_a_line(text):
    try:
        clips = [compile_variant(variant) for sign in parse_course(text).signs for variant in sign.variants]
    except NotationError as error:
        return bool(re.match(r"line \d+: ", str(error)))
    return all(np.isfinite(clip.hands[clip.seen]).all() and np.isfinite(clip.body).all() for clip in clips)


@settings(max_examples=200)
@given(st.text())
def test_any_text_is_read_or_refused(text):
    assert compiles_or_names_a_line(text)


@settings(max_examples=200)
@given(poses, st.lists(lines, max_size=3))
def test_any_jumble_of_the_notations_words_is_read_or_refused(pose, lines):
    assert compiles_or_names_a_line("\n".join(["sign: a", f"both: {pose}", *lines]))


@settings(max_examples=60)
@given(
    joined(poses, on_body, by=", "),
    st.lists(joined(poses, on_other | on_body, motions, by=", "), min_size=1, max_size=2),
)
def test_hands_never_pass_through_each_other_or_the_body(left, rights):
    try:
        clip = compile_text(f"left: {left}\nright: " + "\nthen right: ".join(rights))
    except NotationError as error:
        assert "out of the arm's reach" in str(error)  # noqa: PT017
        return
    assert between_hands(clip).min() > PASSING_THROUGH
    assert from_body(clip).min() > 0
