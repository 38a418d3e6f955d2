import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count
from threading import Event

import pytest

from holosign.courses import Library
from holosign.errors import HolosignError
from holosign.grading.roster import Roster
from holosign.tutor.attempts import find, overrule, record
from holosign.tutor.backup import back_up, restore
from holosign.tutor.classroom.accounts import Accounts
from holosign.tutor.classroom.classes import add_class
from holosign.tutor.classroom.enrolment import set_roster
from holosign.tutor.classroom.tables import FIRST_CLASS
from holosign.tutor.database import Database
from holosign.tutor.replays import new_replay
from holosign.tutor.tables import LOCAL_LEARNER, Base
from tests.cli.running import holosign
from tests.courses.samples import add_signs, names_in, sign
from tests.tutor.records import attempt

__all__ = ["holosign"]

PASSWORD = "a teacher's password"


@pytest.fixture
def library(home):
    opened = Library()
    for name in ("수어 1", "gone"):
        with opened.create(name) as editor:
            add_signs(editor, "thanks", "meet")
        opened.open(name)
    opened.delete("gone")
    (home / "tls").mkdir()
    (home / "tls" / "key.pem").touch(0o600)
    return opened


@pytest.fixture
def fresh(tmp_path):
    with closing(Database(tmp_path / "fresh" / "progress.sqlite")) as database:
        yield Library(tmp_path / "fresh"), database


def join(database, name):
    accounts = Accounts(database)
    accounts.set_joining(True)
    token, _ = accounts.join(accounts.join_code(), name)
    record(database, attempt("wrong", fault="thumb-in", learner_id=accounts.holder_of(token)))
    return token


def rows_of(database):
    with database.reading() as session:
        rows = {table.name: sorted(map(repr, session.execute(table.select()))) for table in Base.metadata.sorted_tables}
    return rows | {"learners": [row for row in rows["learners"] if LOCAL_LEARNER not in row]}


def files_of(library):
    kept = [*library.folder.rglob("*.*"), *library.root.glob("tls/*")]
    return {path.relative_to(library.root): path.read_bytes() for path in kept if path.is_file()}


def test_everything_comes_back_in_a_new_data_folder(library, database, fresh, tmp_path):
    Accounts(database).set_password(PASSWORD)
    join(database, "Ann")
    add_class(database, "Evening")
    set_roster(database, FIRST_CLASS, Roster(["Name"], [["Ann"]]))
    record(database, attempt(id="a"), new_replay(LOCAL_LEARNER, "a", sign("meet")))
    back_up(library, database, tmp_path / "all.zip")
    assert restore(*fresh, tmp_path / "all.zip").added == ["수어 1"]
    assert (files_of(fresh[0]), rows_of(fresh[1])) == (files_of(library), rows_of(database))
    assert names_in(fresh[0].restore("gone")) == ["thanks", "meet"]
    if sys.platform != "win32":
        assert {path.stat().st_mode & 0o77 for path in (tmp_path / "all.zip", fresh[0].root / "tls/key.pem")} == {0}


def test_a_restore_adds_what_was_lost_and_replaces_nothing(library, database, tmp_path):
    accounts = Accounts(database)
    accounts.set_password(PASSWORD)
    ann, bo = join(database, "Ann"), join(database, "Bo")
    record(database, attempt("wrong", id="a"))
    back_up(library, database, tmp_path / "all.zip")

    accounts.remove(accounts.holder_of(ann))
    accounts.sign_out(bo)
    accounts.set_password("another password")
    overrule(database, LOCAL_LEARNER, "a")
    with library.edit("수어 1") as editor:
        add_signs(editor, "cold")
    files = files_of(library)
    assert restore(library, database, tmp_path / "all.zip").kept == ["수어 1"]
    assert [member.name for member in accounts.members()] == ["Ann", "Bo"]
    assert len(rows_of(database)["attempts"]) == 3
    assert (accounts.is_password("another password"), accounts.holder_of(bo)) == (True, None)
    assert find(database, LOCAL_LEARNER, "a").overruled
    assert files_of(library) == files


def test_a_namesake_in_the_class_stops_a_restore_whole(library, database, fresh, tmp_path):
    join(database, "Ann")
    back_up(library, database, tmp_path / "all.zip")
    join(fresh[1], "ANN")
    before = rows_of(fresh[1])
    with pytest.raises(HolosignError, match="'Ann'"):
        restore(*fresh, tmp_path / "all.zip")
    assert (rows_of(fresh[1]), fresh[0].own_names()) == (before, [])


def test_a_backup_made_while_others_write_is_consistent(library, database, fresh, tmp_path):
    begun, done = Event(), Event()

    def work():
        for number in count():
            join(database, f"learner {number}")
            with library.edit("수어 1") as editor:
                editor.sign_named("meet").takes = []
                editor.add_clip("meet", sign("meet")[number % 5 :])
            begun.set()
            if done.wait(0.01):
                return

    with ThreadPoolExecutor(1) as pool:
        working = pool.submit(work)
        begun.wait(60)
        try:
            back_up(library, database, tmp_path / "all.zip")
        finally:
            done.set()
    working.result()
    restore(*fresh, tmp_path / "all.zip")
    assert [example.sign for example in fresh[0].open("수어 1").examples()] == ["thanks", "meet"]
    assert Accounts(fresh[1]).members()


def test_the_commands_mend_a_damaged_database_and_overwrite_nothing(holosign, library, home, tmp_path):
    with closing(Database()) as database:
        join(database, "Ann")
    (tmp_path / "saved").mkdir()
    assert holosign("backup", tmp_path / "saved").status == 0
    [backup] = (tmp_path / "saved").iterdir()
    content = backup.read_bytes()

    assert "exists already" in holosign("backup", backup).err
    (home / "progress.sqlite").write_text("damaged " * 999)
    assert "move that file" in holosign("restore", backup).err
    (home / "progress.sqlite").rename(tmp_path / "damaged.sqlite")
    assert "stay as they are: 수어 1" in holosign("restore", backup).err
    with closing(Database()) as database:
        assert [member.name for member in Accounts(database).members()] == ["Ann"]
    assert backup.read_bytes() == content


def test_what_is_no_whole_backup_is_refused_and_no_name_in_one_leaves_the_data_folder(library, fresh, tmp_path):
    with closing(Database()) as database:
        back_up(library, database, tmp_path / "all.zip")
    content = (tmp_path / "all.zip").read_bytes()
    zipfile.ZipFile(tmp_path / "other.zip", "w").close()
    flipped = content.replace(b'"thanks"', b'"thankz"')
    for bad in (b"", content[:-99], flipped, (tmp_path / "other.zip").read_bytes()):
        (tmp_path / "bad.zip").write_bytes(bad)
        with pytest.raises(HolosignError, match="no backup"):
            restore(*fresh, tmp_path / "bad.zip")
    assert fresh[0].own_names() == []

    with zipfile.ZipFile(tmp_path / "all.zip", "a") as archive:
        archive.writestr("../escaped", b"x")
    restore(*fresh, tmp_path / "all.zip")
    assert [path.parent for path in tmp_path.rglob("escaped")] == [fresh[0].root]
