import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from holosign.courses.manifest import parse, serialise
from holosign.errors import HolosignError

FIRST_VERSION = """{
 "version": 1, "title": "수어", "titles": {"en": "Signs"}, "descriptions": {"en": "Week 1"},
 "model": "models/00000000000000000000.onnx",
 "lessons": [{"id": "l", "title": "One", "titles": {"ko": "하나"}, "signs": ["s"]}],
 "signs": [{
  "id": "s", "name": "7", "translations": {"ko": "칠"}, "descriptions": {"en": "So"}, "notes": "N", "mirrorable": false,
  "takes": [
   {"id": "a", "clip": "takes/0123456789abcdef0123.npz", "video": "videos/0123456789abcdef0123.mp4",
    "start": 0.5, "end": 2.0, "variant": "North", "signer": "x"},
   {"id": "b", "notation": "right: fist", "model_written": true, "unchecked": true, "deleted": true}
  ]}]
}"""


def test_the_first_version_of_the_format_opens_and_loses_nothing():
    assert json.loads(serialise(parse(FIRST_VERSION.encode(), "it"))) == json.loads(FIRST_VERSION)


@pytest.mark.parametrize(
    "saved",
    [
        FIRST_VERSION.replace("\n", "\r\n").encode("utf-8-sig"),
        FIRST_VERSION.encode("utf-16"),
        FIRST_VERSION.replace('"version": 1', '"version": "1"').replace('"x"', '"x", "deleted": null').encode(),
        FIRST_VERSION.replace('"7"', "7").replace('"ko"', '"KO"').encode(),
        FIRST_VERSION.replace("takes/", "takes\\\\").encode(),
    ],
)
def test_it_reads_the_same_as_windows_and_people_save_it(saved):
    assert parse(saved, "it") == parse(FIRST_VERSION.encode(), "it")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 2', "newer Holosign"),
        ('"version": 1,', "", "version: it is missing"),
        ('"notes"', '"note"', "signs > 1 > note"),
        ('"notes": "N"', '"notes": "N", "notes": "M"', "'notes' is given twice"),
        ('"N",', '"N"', "line 6"),
        ("takes/0", "takes/../../0", "clip"),
        ("videos/0123456789abcdef0123.mp4", "/etc/hostname", "video"),
        ("2.0", "NaN", "end"),
        ("2.0", "0.1", "cannot end before"),
        ('"N"', "[" * 100_000, "it"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named(old, new, message):
    with pytest.raises(HolosignError, match=message):
        parse(FIRST_VERSION.replace(old, new).encode(), "it")


@given(st.integers(0, len(FIRST_VERSION)), st.integers(0, 12), st.text('{}[]",:\\u0d8e9 ', max_size=6))
def test_any_damage_gives_a_course_or_a_message(start, length, text):
    with suppress(HolosignError):
        damaged = parse((FIRST_VERSION[:start] + text + FIRST_VERSION[start + length :]).encode(), "it")
        assert parse(serialise(damaged), "it") == damaged
