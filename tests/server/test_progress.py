from datetime import timedelta

import pytest
from sqlalchemy import select

from holosign.tutor.attempts import record
from holosign.tutor.tables import SurveyResponse, now
from tests.tutor.records import START, add_learner, attempt

COURSE = "ksl-basics"
ATTEMPT = "a" * 32


@pytest.fixture
def signs(client):
    return [sign["id"] for sign in client.get(f"/api/courses/{COURSE}").json()["signs"]]


def progress(client, **query):
    return client.get(f"/api/progress/{COURSE}", params=query).json()


def test_built_in_courses_are_marked_as_model_written(client):
    assert {course["model_written"] for course in client.get("/api/courses").json()} == {True}


def test_yesterdays_refusal_is_due_with_its_fault_until_it_is_overruled(client, services, signs):
    yesterday = (now() - START) / timedelta(1) - 1
    record(services.database, attempt("wrong", yesterday, "thumb-in", id=ATTEMPT, course=COURSE, sign=signs[0]))
    shown = progress(client, language="ko")
    assert (shown["due"], shown["streak"], shown["week"][-2:]) == ([signs[0]], 1, [True, False])
    assert "엄지" in shown["faults"][0]["text"]

    assert client.put(f"/api/attempts/{ATTEMPT}/overruled").status_code == 204
    shown = progress(client)
    assert (shown["due"], shown["faults"], shown["signs"][signs[0]]["stage"]) == ([], [], "learned")


def test_other_learners_and_deleted_signs_are_left_out(client, services, signs):
    mina = add_learner(services.database, "mina")
    record(services.database, attempt(learner_id=mina, course=COURSE, sign=signs[0]))
    record(services.database, attempt(course=COURSE, sign="deleted"))
    assert progress(client)["signs"] == {}


def test_a_quiz_answer_sent_twice_counts_once(client, signs):
    for _ in range(2):
        client.put(f"/api/attempts/{ATTEMPT}", json={"course": COURSE, "sign": signs[0], "outcome": "read"})
    shown = progress(client)
    assert (shown["quiz_right"], shown["quiz_answers"], shown["signs"]) == (1, 1, {})


@pytest.mark.parametrize("zone", ["Mars/Olympus", "../../passwd", "", "Asia", "a\0"])
def test_an_unknown_time_zone_is_named(client, zone):
    assert "time zone" in progress(client, zone=zone)["detail"]


def test_a_second_survey_replaces_the_first_and_a_bad_one_does_not(client, services):
    for answers, status in [([3] * 10, 204), ([4] * 10, 204), ([6] * 10, 400), ([5] * 9, 400)]:
        assert client.put("/api/survey", json={"answers": answers}).status_code == status
    with services.database.reading() as session:
        assert session.scalars(select(SurveyResponse.answers)).all() == [[4] * 10]
