import io
import json
import zipfile

import pytest

from holosign.formats.clip_file import load_clip
from holosign.tutor.attempts import record
from holosign.tutor.database import Database
from holosign.tutor.personal_data import erase, export
from holosign.tutor.replays import new_replay
from holosign.tutor.tables import Base, Learner, SurveyResponse
from tests.devices.motions import both, hand, still
from tests.tutor.records import add_learner, attempt

CLIP = still(both(right=hand(1)), 0.1)


def fill(database, *names):
    for name in names:
        add_learner(database, name)
        record(database, attempt(id=name, learner_id=name), new_replay(name, name, CLIP))
        with database.writing() as session:
            session.add(SurveyResponse(learner_id=name, answers=[4] * 10))


def test_an_export_holds_all_of_one_learner_and_nothing_of_another(database):
    fill(database, "mina", "omar")
    archive = zipfile.ZipFile(io.BytesIO(export(database, "mina", {("c", "book"): "책"})))
    records = json.loads(archive.read("progress.json"))

    assert archive.namelist() == ["progress.json", "replays/mina.npz"]
    assert [each["sign_name"] for each in records["attempts"]] == ["책"]
    assert records["survey"]["answers"] == [4] * 10
    assert "omar" not in str(records)
    assert len(load_clip(io.BytesIO(archive.read("replays/mina.npz")))) == len(CLIP)


@pytest.mark.parametrize("account_too", [False, True])
def test_erasing_empties_every_table_of_that_learner_alone(database, account_too):
    fill(database, "mina", "omar")
    erase(database, "mina", account_too)
    with database.reading() as session:
        tables = [table for table in Base.metadata.sorted_tables if "learner_id" in table.c]
        owners = [row.learner_id for table in tables for row in session.execute(table.select())]
        assert owners == ["omar"] * 3
        assert (session.get(Learner, "mina") is None) == account_too


def test_what_is_erased_is_gone_from_the_disk(home):
    database = Database()
    fill(database, "minaparkwashere")
    erase(database, "minaparkwashere", account_too=True)
    on_disk = b"".join(path.read_bytes() for path in home.glob("progress.sqlite*"))
    database.close()
    assert on_disk
    assert b"minaparkwashere" not in on_disk
