"""Errors carry a code, which the client words."""

import ast
import errno
import re
from pathlib import Path
from typing import get_args

import pytest

from holosign import jobs
from holosign.error_codes import Code
from holosign.errors import HolosignError

ROOT = Path(__file__).parents[2]
SHELF = "/api/studio/courses"


def wordings():
    """By code, the values that the client's wording needs."""
    source = (ROOT / "web/src/shell/errors.ts").read_text(encoding="utf-8")
    found = re.findall(r'^  "?([a-z-]+)"?: \((.*?)\) =>', source, re.MULTILINE)
    return {code: set(re.findall(r"\w+", needed)) for code, needed in found}


def test_the_client_words_every_code_and_no_other():
    assert set(wordings()) == set(get_args(Code))


def test_every_error_gives_the_values_that_its_wording_needs():
    needed, given = wordings(), []
    for path in (ROOT / "src/holosign").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            match node:
                case ast.Raise(
                    exc=ast.Call(args=[ast.Constant(str()) | ast.JoinedStr(), ast.Constant(str(code))], keywords=values)
                ):
                    given.append((path.name, code, {value.arg for value in values}))
    assert len(given) > 50
    assert [(file, code) for file, code, values in given if not needed[code] <= values] == []


def test_a_refusal_has_its_code_and_values_beside_the_detail(client):
    lessons = f"{SHELF}/{client.post(SHELF, json={'title': 'Mine'}).json()['name']}/lessons"
    assert client.post(lessons, json={"title": "Twice", "signs": []}).is_success
    assert client.post(lessons, json={"title": "Twice", "signs": []}).json() == {
        "detail": "there is already a lesson called 'Twice'",
        "code": "lesson-title-taken",
        "values": {"name": "Twice"},
    }
    assert client.get("/api/courses/none").json()["code"] == "not-found"


@pytest.mark.parametrize(
    ("body", "code", "values"),
    [
        ({}, "value-missing", {}),
        ({"title": " "}, "name-empty", {}),
        ({"title": "x" * 201}, "text-too-long", {"limit": 200}),
    ],
)
def test_an_invalid_body_has_a_code(client, body, code, values):
    answer = client.post(SHELF, json=body).json()
    assert (answer["code"], answer["values"]) == (code, values)


@pytest.mark.parametrize(
    ("error", "code", "values"),
    [
        (HolosignError("taken", "sign-name-taken", name="a\udc80"), "sign-name-taken", {"name": "a?"}),
        (OSError(errno.ENOSPC, "No space left on device"), "disk-full", {}),
        (KeyError("rare"), None, {}),
    ],
)
def test_a_code_outlives_the_job_that_failed(error, code, values):
    def fail(_):
        raise error

    failure = jobs.attempt(fail, None)
    assert (failure.code, failure.values) == (code, values)
