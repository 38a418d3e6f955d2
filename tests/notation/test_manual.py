import re
from pathlib import Path

from holosign.notation import compile_variant, parse_course
from holosign.notation.expressions import EXPRESSIONS
from holosign.notation.handshapes import BENDS, HANDSHAPES, SPACINGS, THUMBS
from holosign.notation.motions import MOTIONS
from holosign.notation.phrases import DIRECTIONS, PACES
from holosign.notation.places import ARM_PLACES, BODY_PLACES

MANUAL = (Path(__file__).parents[2] / "docs/notation.md").read_text(encoding="utf-8")


def test_the_manuals_example_compiles():
    signs = parse_course(re.search(r"```signs\n(.*?)```", MANUAL, re.DOTALL)[1]).signs
    assert [compile_variant(sign.variants[0]).seen.all() for sign in signs] == [True, True]


def test_the_manual_names_every_word():
    tables = (EXPRESSIONS, BENDS, HANDSHAPES, SPACINGS, THUMBS, MOTIONS, DIRECTIONS, PACES, ARM_PLACES, BODY_PLACES)
    assert [word for table in tables for word in table if f"`{word}`" not in MANUAL] == []
