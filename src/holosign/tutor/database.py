"""The database of learners' records: a SQLite file, or PostgreSQL."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from sqlite3 import Connection as SqliteConnection

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Engine, create_engine, event, func, make_url, select, text
from sqlalchemy.exc import ArgumentError, DBAPIError, OperationalError
from sqlalchemy.orm import Session

from holosign.errors import HolosignError
from holosign.home import home

FILE_NAME = "progress.sqlite"
BUSY_SECONDS = 30
_MIGRATION_LOCK = 0x484F4C4F


class Database:
    """Opens `url`, by default the file in the data folder, and brings its tables up to date."""

    def __init__(self, url: str | None = None) -> None:
        self.engine = _engine(url)
        self._is_sqlite = self.engine.dialect.name == "sqlite"
        # SQLite has one writer at a time, and would have the others sleep and retry.
        self._turn: AbstractContextManager[object] = threading.Lock() if self._is_sqlite else nullcontext()
        try:
            self._migrate()
        except CommandError as error:
            raise HolosignError("the progress database was written by a newer Holosign: please upgrade") from error
        except DBAPIError as error:
            raise HolosignError(f"the progress database cannot be opened: {error.orig}") from error

    @contextmanager
    def reading(self) -> Iterator[Session]:
        try:
            with Session(self.engine, expire_on_commit=False) as session:
                yield session
        except OperationalError as error:
            where = self.engine.url.database
            raise StorageError(f"the progress database '{where}' cannot be used: {error.orig}") from error

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """One transaction, on disk when the block ends. Do not nest two."""
        with self._turn, self.reading() as session, session.begin():
            if self._is_sqlite:
                session.execute(text("BEGIN IMMEDIATE"))
            yield session

    def forget_erased(self) -> None:
        """SQLite's log would otherwise hold deleted rows until it is next written over."""
        if self._is_sqlite:
            with self._turn, self.reading() as session:
                session.execute(text("PRAGMA wal_checkpoint(TRUNCATE)"))

    def close(self) -> None:
        self.engine.dispose()

    def _migrate(self) -> None:
        config = Config()
        config.set_main_option("script_location", str(Path(__file__).parent / "migrations").replace("%", "%%"))
        with self.writing() as session:
            if not self._is_sqlite:  # two servers may start at once
                session.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            config.attributes["connection"] = session.connection()
            command.upgrade(config, "head")


class StorageError(HolosignError):
    """The disk is full, or the database is out of reach. The same request may work later."""


def _engine(given: str | None) -> Engine:
    try:
        url = make_url(given) if given else URL.create("sqlite", database=str(home() / FILE_NAME))
    except (ArgumentError, ValueError):
        raise HolosignError("the database's address must look like postgresql://USER:PASSWORD@HOST/NAME") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        try:
            return create_engine(url.set(drivername="postgresql+psycopg"), pool_pre_ping=True, hide_parameters=True)
        except ImportError:
            raise HolosignError('PostgreSQL needs its driver: run pip install "psycopg[binary]"') from None
    if url.drivername != "sqlite" or url.database in (None, "", ":memory:"):
        raise HolosignError("the database's address must begin with postgresql://, or be sqlite:///FILE")
    Path(str(url.database)).parent.mkdir(parents=True, exist_ok=True)
    engine = create_engine(url, connect_args={"timeout": BUSY_SECONDS}, hide_parameters=True)
    event.listen(engine, "connect", _prepare_sqlite)
    return engine


def _prepare_sqlite(connection: SqliteConnection, _: object) -> None:
    for setting in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {setting}")
