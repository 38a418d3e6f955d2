"""Copying records from one database into another, of either kind."""

from sqlalchemy import select
from sqlalchemy.dialects import postgresql, sqlite

from holosign.errors import HolosignError
from holosign.tutor.classroom.tables import THE_CLASS, Classroom, Login, Member
from holosign.tutor.database import Database
from holosign.tutor.tables import LOCAL_LEARNER, Base, Learner

_BATCH = 200


def merge(source: Database, target: Database) -> None:
    """Add the records that `target` lacks, all or none. Those that it has stay as they are."""
    insert = sqlite.insert if target.engine.dialect.name == "sqlite" else postgresql.insert
    with source.snapshot() as reading, target.writing() as writing:
        classroom, skipped = writing.get_one(Classroom, THE_CLASS), {Classroom.__tablename__}
        if classroom.password_hash is not None:
            skipped.add(Login.__tablename__)  # or a browser that was signed out since would be let in again
        elif (earlier := reading.get_one(Classroom, THE_CLASS)).password_hash or not classroom.join_code:
            writing.merge(earlier)
        for table in Base.metadata.sorted_tables:
            if table.name not in skipped:
                for rows in reading.execute(table.select().execution_options(yield_per=_BATCH)).mappings().partitions():
                    writing.execute(insert(table).on_conflict_do_nothing(), list(map(dict, rows)))
        without_account = Learner.id != LOCAL_LEARNER, Learner.id.not_in(select(Member.learner_id))
        if (name := writing.scalar(select(Learner.name).where(*without_account))) is not None:
            raise HolosignError(f"another learner in the class is now called '{name}': remove that one first")
