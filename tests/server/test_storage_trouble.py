"""The database is damaged, down or frozen."""

from contextlib import closing

import pytest

from holosign.courses import Library
from holosign.errors import HolosignError
from holosign.server.services import Services
from holosign.tutor.attempts import record
from holosign.tutor.database import Database
from tests.postgres import Relay, empty_database
from tests.server.people import School
from tests.tutor.records import attempt

PAGE = 4096


def test_a_damaged_file_is_named_with_its_remedy_but_not_to_a_class(client, services, home, caplog):
    stranger, path = School(services).stranger(), home / "progress.sqlite"
    record(services.database, attempt(course="ksl-basics"))
    services.database.close()
    damaged = path.read_bytes()[: 2 * PAGE].ljust(path.stat().st_size, b"\xff")
    path.write_bytes(damaged)

    own, public = client.get("/api/progress/ksl-basics"), stranger.get("/api/health")
    assert (own.status_code, public.status_code) == (503, 503)
    assert path.name not in public.text
    with pytest.raises(HolosignError) as refusal:
        Database()
    for told in (own.json()["detail"], caplog.text, str(refusal.value)):
        assert str(path) in told
        assert "holosign restore" in told
    assert path.read_bytes() == damaged


@pytest.mark.parametrize("state", ["down", "frozen"])
def test_without_postgresql_requests_end_and_tell_nothing_and_then_recover(state, monkeypatch, caplog):
    with empty_database() as url, closing(Relay(url)) as relay, closing(Database(relay.url)) as database:
        school = School(Services(Library(), database))
        stranger, learner = school.stranger(), school.learner("Ann")
        with monkeypatch.context() as hurry:
            hurry.setattr("holosign.tutor.postgres.ANSWER_SECONDS", 0.2)
            hurry.setattr("holosign.tutor.postgres.CONNECT_SECONDS", 2)  # the least that libpq takes
            relay.state = state
            answers = [stranger.get("/api/health"), stranger.post("/api/sign-in/learner", json={"code": "ABCD"})]
        for answer in answers:
            assert answer.status_code == 503
            assert "127.0.0.1" not in answer.text
            assert "holosign_test" not in answer.text
        assert "holosign_test" in caplog.text
        relay.state = "up"
        assert (stranger.get("/api/health").status_code, learner.get("/api/me").json()["name"]) == (200, "Ann")
