from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, date

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import func, select, text

from holosign.courses import Library
from holosign.errors import HolosignError
from holosign.tutor.attempts import find, record
from holosign.tutor.classroom.accounts import Accounts, NameTakenError
from holosign.tutor.classroom.classes import add_class
from holosign.tutor.classroom.gradebook import gradebook
from holosign.tutor.classroom.tables import FIRST_CLASS
from holosign.tutor.database import Database
from holosign.tutor.progress import FROM_MEMORY, History, progress_by_sign
from holosign.tutor.tables import Attempt, Base
from tests.tutor.records import START, attempt


def test_the_migrations_make_exactly_the_tables_that_the_code_uses(database):
    with database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []


def test_records_survive_reopening_with_their_time(database, database_url):
    made = record(database, attempt(sign="감사합니다"))
    reopened = Database(database_url)
    found = find(reopened, made.learner_id, made.id)
    reopened.close()
    assert (found.sign, found.at) == ("감사합니다", START)


def test_an_almost_from_revision_0002_still_passes_and_a_later_one_does_not(database_url, monkeypatch):
    upgrade = command.upgrade
    with monkeypatch.context() as earlier:
        earlier.setattr(command, "upgrade", lambda config, _: upgrade(config, "0002"))
        with closing(Database(database_url)) as old, old.writing() as session:
            row = "INSERT INTO attempts VALUES ('local', '2020-01-01', :id, 'c', 's', 'test', :id, 0.5, '[]', false)"
            session.execute(text(row), [{"id": verdict} for verdict in ("right", "almost", "wrong")])
    with closing(Database(database_url)) as database:
        record(database, attempt("almost", id="later", instead="other"))
    with closing(Database(database_url)) as database, database.reading() as session:
        assert set(session.scalars(select(Attempt.id).where(Attempt.passed))) == {"right", "almost"}
        assert {each.id: (each.verdict, each.passed, each.instead) for each in session.scalars(select(Attempt))} == {
            "right": ("right", True, None),
            "almost": ("almost", True, None),
            "wrong": ("wrong", False, None),
            "later": ("almost", False, "other"),
        }


def test_signs_of_revision_0002_keep_their_stage_and_review_date(database_url, monkeypatch):
    made = {
        "two days within 24 hours": [("01 20", "practice", "right"), ("02 08", "practice", "right")],
        "copied, then missed": [("01 09", "practice", "right"), ("01 10", "test", "wrong")],
        "missed, then recalled": [("01 09", "practice", "wrong"), ("01 10", "test", "right")],
        "often copied": [(f"{day} 09", "practice", "right") for day in ("01", "04", "18")],
        "missed": [("01 09", "practice", "wrong")],
        "read": [("01 09", "quiz", "right")],
    }
    upgrade = command.upgrade
    with monkeypatch.context() as earlier:
        earlier.setattr(command, "upgrade", lambda config, _: upgrade(config, "0002"))
        with closing(Database(database_url)) as old, old.writing() as session:
            row = "INSERT INTO attempts VALUES ('local', :at, :id, 'c', :sign, :mode, :verdict, 0.5, '[]', false)"
            for sign, attempts in made.items():
                for at, mode, verdict in attempts:
                    values = {"at": f"2020-01-{at}:00:00", "sign": sign, "mode": mode, "verdict": verdict}
                    session.execute(text(row), values | {"id": sign + at})
    with closing(Database(database_url)) as database:
        record(database, attempt(sign="copied later"))
        with database.reading() as session:
            stored = session.scalars(select(Attempt)).all()
    progress = progress_by_sign(stored, UTC, date.max)
    assert progress.pop("copied later").stage == "copied"
    assert {sign: (own.stage, str(own.due)) for sign, own in progress.items()} == {  # as commit 447a09f has them
        "two days within 24 hours": ("learned", "2020-01-04"),
        "copied, then missed": ("learned", "2020-01-03"),
        "missed, then recalled": ("learned", "2020-01-02"),
        "often copied": ("mastered", "2020-03-15"),
        "missed": ("trying", "2020-01-02"),
    }
    assert History(stored).passed_in(*FROM_MEMORY) == progress.keys() - {"missed"}


def test_the_one_class_of_revision_0002_becomes_the_first_whole(database_url, monkeypatch, home):
    upgrade = command.upgrade
    with monkeypatch.context() as earlier:
        earlier.setattr(command, "upgrade", lambda config, _: upgrade(config, "0002"))
        with closing(Database(database_url)) as old, old.writing() as session:
            for statement in (
                "UPDATE classroom SET password_hash = 'hash', join_code = 'ABCD-EFGH'",
                "INSERT INTO learners VALUES ('ann', 'Ann', '2020-01-01')",
                "INSERT INTO members VALUES ('ann', 'ann', 'digest')",
                "INSERT INTO assignments VALUES ('a', 'ksl-basics', NULL, '2020-02-01', '2020-01-01')",
                "INSERT INTO attempts VALUES ('ann', '2020-01-01', 'x', 'ksl-basics', "
                ":s, 'test', 'wrong', 0, '[]', true)",
            ):
                session.execute(text(statement), {"s": Library().open("ksl-basics").signs[0].id})
    with closing(Database(database_url)) as database:
        accounts, book = Accounts(database), gradebook(database, Library(), FIRST_CLASS)
        assert (accounts.has_password(), accounts.join_code()) == (True, "ABCD-EFGH")
        assert [(line.name, line.marks[0].score) for line in book.lines] == [("Ann", 1)]
        with pytest.raises(NameTakenError):
            accounts.join("ABCD-EFGH", "ann")
        accounts.join(add_class(database, "Evening").join_code, "ann")


def test_a_failed_transaction_leaves_nothing(database):
    def fail_halfway():
        with database.writing() as session:
            session.add(attempt())
            session.flush()
            raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        fail_halfway()
    with database.reading() as session:
        assert session.scalar(select(func.count()).select_from(Attempt)) == 0


def test_two_servers_write_at_once_and_lose_nothing(database, database_url):
    other = Database(database_url)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda number: record([database, other][number % 2], attempt()), range(40)))
    other.close()
    with database.reading() as session:
        assert session.scalar(select(func.count()).select_from(Attempt)) == 40


def test_a_database_from_a_later_release_is_refused(database, database_url):
    with database.writing() as session:
        session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(HolosignError, match="newer Holosign"):
        Database(database_url)


def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    path = tmp_path / "notes.sqlite"
    path.write_text("my notes " * 100)
    with pytest.raises(HolosignError, match="not a database"):
        Database(f"sqlite:///{path}")
    assert path.read_text() == "my notes " * 100


@pytest.mark.parametrize("url", ["nonsense", "mysql://somewhere/db", "sqlite://"])
def test_an_unusable_address_says_what_one_looks_like(url):
    with pytest.raises(HolosignError, match="postgresql://"):
        Database(url)
