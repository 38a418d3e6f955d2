"""Rows for the tests of a learner's records."""

import secrets
from datetime import UTC, datetime, timedelta

from holosign.tutor.tables import LOCAL_LEARNER, Attempt, Learner

START = datetime(2030, 3, 1, 12, tzinfo=UTC)


def attempt(verdict="right", day=0.0, fault=None, **fields):
    hints = [{"aspect": "handshape", "hand": "right", "code": fault, "time": 0.1, "joints": [6]}] if fault else []
    usual = {
        "learner_id": LOCAL_LEARNER,
        "id": secrets.token_hex(16),
        "course": "c",
        "sign": "book",
        "mode": "practice",
        "overruled": False,
        "credited": False,
    }
    return Attempt(**(usual | fields), verdict=verdict, score=0.5, hints=hints, at=START + timedelta(day))


def add_learner(database, name):
    with database.writing() as session:
        session.add(Learner(id=name, name=name))
    return name
