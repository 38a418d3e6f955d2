from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from sqlalchemy import select

from holosign.errors import HolosignError
from holosign.tutor.attempts import find, record
from holosign.tutor.classroom import accounts as module
from holosign.tutor.classroom.accounts import TEACHER, Accounts, JoiningStoppedError, NameTakenError
from holosign.tutor.classroom.credentials import WrongCredentialError
from holosign.tutor.tables import Base, now
from tests.tutor.records import attempt

PASSWORD = "수어 is my language"


@pytest.fixture
def accounts(database):
    opened = Accounts(database)
    opened.set_joining(True)
    return opened


def test_the_setup_key_works_once_and_a_new_password_signs_the_teacher_out(accounts):
    with pytest.raises(WrongCredentialError):
        accounts.set_up("", PASSWORD)
    key = accounts.new_setup_key()
    with pytest.raises(HolosignError, match="at least 10"):
        accounts.set_up(key, "short")
    token = accounts.set_up(key, PASSWORD)
    assert accounts.holder_of(token) == TEACHER
    with pytest.raises(WrongCredentialError):
        accounts.set_up(key, "another password")
    accounts.set_password("another password")
    assert accounts.holder_of(token) is None
    with pytest.raises(WrongCredentialError):
        accounts.sign_in_teacher(PASSWORD)


def test_a_learner_joins_once_and_returns_with_their_own_code(accounts):
    token, code = accounts.join(accounts.join_code().lower().replace("-", " "), "민지")
    other, _ = accounts.join(accounts.join_code(), "Sam")
    assert accounts.holder_of(accounts.sign_in_learner(code.lower())) == accounts.holder_of(token)
    assert accounts.holder_of(token) not in (accounts.holder_of(other), TEACHER, None)
    with pytest.raises(WrongCredentialError):
        accounts.sign_in_learner(accounts.join_code())


def test_a_changed_or_closed_join_code_admits_nobody(accounts):
    old = accounts.join_code()
    accounts.set_joining(True)
    with pytest.raises(WrongCredentialError):
        accounts.join(old, "Sam")
    stopped = accounts.join_code()
    accounts.set_joining(False)
    with pytest.raises(JoiningStoppedError):
        accounts.join(stopped, "Sam")
    assert (accounts.join_code(), accounts.members()) == (None, [])


def test_of_two_who_take_one_name_at_once_one_gets_it(accounts):
    with ThreadPoolExecutor(2) as devices:
        tries = [devices.submit(accounts.join, accounts.join_code(), name) for name in ("Sam", " sam")]
    assert {type(each.exception()) for each in tries} == {type(None), NameTakenError}
    assert len(accounts.members()) == 1


def test_a_new_code_ends_the_old_one_and_other_devices(accounts):
    token, code = accounts.join(accounts.join_code(), "Sam")
    stolen = accounts.sign_in_learner(code)
    renewed = accounts.renew_code(accounts.holder_of(token), token)
    assert accounts.holder_of(stolen) is None
    assert accounts.holder_of(accounts.sign_in_learner(renewed)) == accounts.holder_of(token)
    with pytest.raises(WrongCredentialError):
        accounts.sign_in_learner(code)


def test_a_sign_in_expires(accounts, monkeypatch):
    token, _ = accounts.join(accounts.join_code(), "Sam")
    monkeypatch.setattr(module, "now", lambda: now() + timedelta(days=181))
    assert accounts.holder_of(token) is None


def test_removal_erases_a_learner_but_never_the_teacher(accounts, database):
    token, _ = accounts.join(accounts.join_code(), "Sam")
    made = record(database, attempt(learner_id=accounts.holder_of(token)))
    accounts.remove(made.learner_id)
    assert (accounts.holder_of(token), find(database, made.learner_id, made.id)) == (None, None)
    with pytest.raises(HolosignError):
        accounts.remove(TEACHER)


def test_the_database_holds_nothing_that_signs_someone_in(accounts, database):
    given = [PASSWORD, accounts.set_up(accounts.new_setup_key(), PASSWORD), accounts.new_setup_key()]
    given += accounts.join(accounts.join_code(), "Sam")
    with database.reading() as session:
        stored = repr([session.execute(select(table)).all() for table in Base.metadata.tables.values()])
    assert "Sam" in stored
    assert not [secret for secret in given if secret in stored or secret.replace("-", "") in stored]
