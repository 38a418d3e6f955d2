import numpy as np
import pytest

from holosign.courses import NotFoundError
from holosign.errors import HolosignError
from holosign.tutor import replays
from holosign.tutor.attempts import find, overrule, record
from tests.devices.motions import both, hand, still
from tests.tutor.records import add_learner, attempt

CLIP = still(both(right=hand(1)), 0.1)


def test_an_attempt_sent_twice_counts_once_and_the_first_stands(database):
    record(database, attempt("wrong", id="a"), replays.new_replay("local", "a", CLIP))
    assert record(database, attempt("right", id="a"), replays.new_replay("local", "a", CLIP)).verdict == "wrong"


def test_an_erased_learners_attempt_is_refused(database):
    with pytest.raises(HolosignError, match="no longer signed in"):
        record(database, attempt(learner_id="gone"))


def test_overruling_keeps_the_verdict_and_changes_the_outcome(database):
    record(database, attempt("wrong", id="a"))
    overrule(database, "local", "a")
    found = find(database, "local", "a")
    assert (found.verdict, found.outcome) == ("wrong", "right")


def test_nobody_overrules_a_quiz_answer_or_anothers_attempt(database):
    record(database, attempt("wrong", id="quiz", mode="quiz"))
    record(database, attempt("wrong", id="hers", learner_id=add_learner(database, "mina")))
    for other in ("quiz", "hers"):
        with pytest.raises(NotFoundError):
            overrule(database, "local", other)


def test_each_learner_keeps_their_own_last_replays(database, monkeypatch):
    monkeypatch.setattr(replays, "KEPT", 2)
    mina = add_learner(database, "mina")
    for learner, name in [(mina, "m"), ("local", "a"), ("local", "b"), ("local", "c")]:
        record(database, attempt(id=name, learner_id=learner), replays.new_replay(learner, name, CLIP, CLIP))

    for learner, name in [(mina, "m"), ("local", "b"), ("local", "c")]:
        np.testing.assert_array_equal(replays.load_replay(database, learner, name).clip.hands, CLIP.hands)
    for name in ("a", "m"):
        with pytest.raises(NotFoundError):
            replays.load_replay(database, "local", name)
