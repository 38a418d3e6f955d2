"""The database of learners' records: a SQLite file, or PostgreSQL."""

import json
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Engine, create_engine, event, func, make_url, select, text
from sqlalchemy.exc import ArgumentError, DatabaseError, IntegrityError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError
from sqlalchemy.orm import Session

from holosign.errors import HolosignError
from holosign.home import home

FILE_NAME = "progress.sqlite"
BUSY_SECONDS = 30
_MIGRATION_LOCK = 0x484F4C4F
_TRANSIENT_ERRORS = (
    "SQLITE_BUSY",
    "SQLITE_LOCKED",
    "SQLITE_FULL",
    "SQLITE_IOERR",
    "SQLITE_READONLY",
    "SQLITE_CANTOPEN",
)


class Database:
    """Opens a URL or a SQLite file, by default the one in the data folder, and brings its tables up to date."""

    def __init__(self, url: str | Path | None = None) -> None:
        self.engine = _engine(url or home() / FILE_NAME)
        self._is_sqlite = self.engine.dialect.name == "sqlite"
        # SQLite has one writer at a time, and would have the others sleep and retry.
        self._turn: AbstractContextManager[object] = threading.Lock() if self._is_sqlite else nullcontext()
        try:
            self._check_pages()
            self._migrate()
        except CommandError as error:
            self.engine.dispose()
            raise HolosignError(f"{self._name} was written by a newer Holosign: please upgrade") from error
        except StorageError as error:
            self.engine.dispose()
            raise HolosignError(error.details) from error

    @contextmanager
    def reading(self) -> Iterator[Session]:
        try:
            with Session(self.engine, expire_on_commit=False) as session:
                yield session
        except IntegrityError:
            raise
        except (DatabaseError, PoolTimeoutError, json.JSONDecodeError) as error:
            raise StorageError(self._trouble(getattr(error, "orig", error))) from error

    @contextmanager
    def snapshot(self) -> Iterator[Session]:
        """Every query in the block sees the records of one moment. Writers go on meanwhile."""
        with self.reading() as session:
            session.execute(text("BEGIN" if self._is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"))
            yield session

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """One transaction, on disk when the block ends. Do not nest two."""
        with self._turn, self.reading() as session, session.begin():
            if self._is_sqlite:
                session.execute(text("BEGIN IMMEDIATE"))
            yield session

    def forget_erased(self) -> None:
        """Empty SQLite's log, which would otherwise hold deleted rows until it is next written over."""
        self.checkpoint()

    def close(self) -> None:
        """Close the connections. SQLite's one file then holds everything, even if another process has it open."""
        with suppress(StorageError):
            self.checkpoint()
        self.engine.dispose()

    def checkpoint(self) -> None:
        """Empty SQLite's log into its one file, which then holds everything."""
        if self._is_sqlite:
            with self._turn, self.reading() as session:
                session.execute(text("PRAGMA wal_checkpoint(TRUNCATE)"))

    @property
    def _name(self) -> str:
        url = self.engine.url
        return f"the progress database '{url.database}'{f' on {url.host}' if url.host else ''}"

    def _trouble(self, cause: object) -> str:
        if not self._is_sqlite or getattr(cause, "sqlite_errorname", "").startswith(_TRANSIENT_ERRORS):
            return f"{self._name} cannot be used: {cause}"
        return (
            f"{self._name} is damaged ({cause}). Stop Holosign and move that file elsewhere, with any -wal and -shm "
            "file beside it. Then run 'holosign restore BACKUP', or start with no progress. Courses are not affected."
        )

    def _check_pages(self) -> None:
        """Refuse a damaged SQLite file, since writing to it would damage more of it."""
        if self._is_sqlite:
            with self.reading() as session:
                if (found := session.scalar(text("PRAGMA quick_check(1)"))) != "ok":
                    raise StorageError(self._trouble(found.splitlines()[-1]))

    def _migrate(self) -> None:
        config = Config()
        config.set_main_option("script_location", str(Path(__file__).parent / "migrations").replace("%", "%%"))
        with self.writing() as session:
            connection = config.attributes["connection"] = session.connection()
            if not self._is_sqlite:
                connection.detach()
                connection.connection.dbapi_connection.patient = True  # type: ignore[union-attr]
                session.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))  # two servers may start at once
            command.upgrade(config, "head")


class StorageError(HolosignError):
    """The database is full, damaged or out of reach. Its message may be shown to anyone."""

    code = "storage"

    def __init__(self, details: str) -> None:
        super().__init__("progress cannot be read or saved just now: try again, or ask whoever runs this server")
        self.details = details
        """The full cause, with the path or host and the remedy, for whoever runs the server."""


def _engine(given: str | Path) -> Engine:
    try:
        url = URL.create("sqlite", database=str(given)) if isinstance(given, Path) else make_url(given)
    except (ArgumentError, ValueError):
        raise HolosignError("the database's address must look like postgresql://USER:PASSWORD@HOST/NAME") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        try:
            from holosign.tutor.postgres import postgres_engine
        except ImportError:
            raise HolosignError('PostgreSQL needs its driver: run pip install "psycopg[binary]"') from None
        return postgres_engine(url)
    if url.drivername != "sqlite" or url.database in (None, "", ":memory:"):
        raise HolosignError("the database's address must begin with postgresql://, or be sqlite:///FILE")
    Path(str(url.database)).parent.mkdir(parents=True, exist_ok=True)
    engine = create_engine(url, connect_args={"timeout": BUSY_SECONDS}, hide_parameters=True)
    event.listen(engine, "connect", _prepare_sqlite)
    return engine


def _prepare_sqlite(connection: sqlite3.Connection, _: object) -> None:
    for setting in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {setting}")
