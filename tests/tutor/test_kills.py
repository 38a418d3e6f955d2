"""A learner's test, from the first start on. Run as a module, it leaves one data folder for each kill."""

from contextlib import closing
from functools import partial

from holosign.tutor import attempts
from holosign.tutor.database import Database
from holosign.tutor.replays import load_replay, new_replay
from holosign.tutor.tables import LOCAL_LEARNER
from tests.killing import kill_at_seeded_moments, killed
from tests.recordings import sign
from tests.tutor.records import attempt

KILLS = 100
WORDS = ["a" * 32, "b" * 32, "c" * 32]
CLIP = sign("knock")


def answer(name, folder):
    with closing(Database()) as database:
        attempts.record(database, attempt(id=name, mode="test"), new_replay(LOCAL_LEARNER, name, CLIP))


STEPS = [partial(answer, name) for name in WORDS]


def test_a_kill_during_a_test_loses_no_answer_and_parts_none_from_its_replay(tmp_path, monkeypatch):
    for folder, done in killed("tests.tutor.test_kills", tmp_path, monkeypatch, KILLS, STEPS):
        with closing(Database()) as database:
            stored = [name for name in WORDS if attempts.find(database, LOCAL_LEARNER, name)]
            assert stored in (WORDS[:done], WORDS[: done + 1]), folder.name
            assert all(len(load_replay(database, LOCAL_LEARNER, name).clip) == len(CLIP) for name in stored)
            assert attempts.record(database, attempt(id=WORDS[done])).id == WORDS[done]


if __name__ == "__main__":
    kill_at_seeded_moments(STEPS, KILLS)
