from contextlib import ExitStack

import pytest

from holosign.server.refusals import RefusedError
from holosign.server.throttle import ALL_ADDRESSES, SECONDS_A_GUESS, Throttle
from holosign.tutor.attempts import record
from holosign.tutor.classroom import credentials
from holosign.tutor.classroom.credentials import WrongCredentialError
from holosign.tutor.replays import new_replay
from tests.courses.samples import sign
from tests.server.people import PASSWORD, School
from tests.tutor.records import attempt


@pytest.fixture
def school(services, monkeypatch):
    monkeypatch.setattr(credentials, "_SCRYPT_COST", (16, 8, 1))
    return School(services)


def guess(throttle, address="a", right=False):
    try:
        with throttle.guess(address):
            if not right:
                raise WrongCredentialError
    except RefusedError as refusal:
        return refusal.status


def test_wrong_guesses_slow_down_and_right_ones_cost_nothing():
    clock = [0.0]
    throttle = Throttle(3, lambda: clock[0])
    assert [guess(throttle, right=True) for _ in range(50)] == [None] * 50
    assert [guess(throttle) for _ in range(30)] == [401] * 3 + [429] * 27
    assert (guess(throttle, right=True), guess(throttle, "b", right=True)) == (429, None)
    clock[0] += SECONDS_A_GUESS
    assert [guess(throttle), guess(throttle)] == [401, 429]


def test_neither_many_addresses_nor_guesses_at_once_get_round_it():
    throttle = Throttle(3, lambda: 0.0)
    with ExitStack() as unanswered:
        for _ in range(3):
            unanswered.enter_context(throttle.guess("a"))
        assert guess(throttle) == 429
    assert [guess(throttle, str(number)) for number in range(100)].count(401) == 3 * ALL_ADDRESSES


@pytest.mark.parametrize(
    ("way", "body"),
    [("teacher", {"password": "x"}), ("join", {"code": "x", "name": "Sam"}), ("learner", {"code": "x"})],
)
def test_every_way_in_is_slowed(school, way, body):
    school.teacher()
    school.gate.passwords, school.gate.codes = Throttle(2, lambda: 0.0), Throttle(2, lambda: 0.0)
    stranger = school.stranger()
    assert [stranger.post(f"/api/sign-in/{way}", json=body).status_code for _ in range(3)] == [401, 401, 429]
    locked_out = stranger.post("/api/sign-in/teacher", json={"password": PASSWORD}).status_code == 429
    assert locked_out == (way == "teacher")


def test_nobody_becomes_the_teacher_by_coming_first(school):
    school.gate.accounts.new_setup_key()
    stranger = school.stranger()
    assert stranger.post("/api/sign-in/teacher", json={"password": PASSWORD}).status_code == 409
    assert stranger.post("/api/sign-in/teacher", json={"password": PASSWORD, "setup_key": ""}).status_code == 401


def test_a_cookie_is_worthless_after_signing_out(school):
    learner, thief = school.learner("Sam"), school.stranger()
    thief.cookies = dict(learner.cookies)
    assert thief.get("/api/me").json()["name"] == "Sam"
    learner.post("/api/sign-out")
    assert thief.get("/api/me").status_code == 401


def test_learners_see_only_their_own_and_the_teacher_sees_both(school, services):
    teacher, ann, bo = school.teacher(), school.learner("Ann"), school.learner("Bo")
    ids = {member["name"]: member["id"] for member in teacher.get("/api/classroom").json()["members"]}
    meet = services.library.open("ksl-basics").sign("만나다").id
    made = attempt(learner_id=ids["Ann"], course="ksl-basics", sign=meet)
    record(services.database, made, new_replay(ids["Ann"], made.id, sign("meet")))
    teacher.post("/api/classroom/assignments", json={"course": "ksl-basics", "due": "2030-01-01"})

    assert [list(each.get("/api/progress/ksl-basics").json()["signs"]) for each in (ann, bo)] == [[meet], []]
    assert [each.get("/api/assignments").json()[0]["done"] for each in (ann, bo)] == [1, 0]
    assert bo.get(f"/api/replays/{made.id}/performances").status_code == 404
    assert bo.put(f"/api/attempts/{made.id}/overruled").status_code == 404
    assert teacher.get("/api/classroom/assignments").json()[0]["done"] == {ids["Ann"]: 1}
    assert [row["learner"] for row in teacher.get("/api/classroom/reports/ksl-basics").json()] == [ids["Ann"]]
    assert "Ann,ksl-basics,만나다,1,1" in teacher.get("/api/classroom/reports/ksl-basics/csv").text
    teacher.delete(f"/api/classroom/members/{ids['Ann']}")
    assert ann.get("/api/me").status_code == 401
