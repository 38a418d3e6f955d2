"""The tutor that answers a published site's page. web/src/site/tutor.worker.ts keeps its database between visits."""

from contextlib import closing
from pathlib import Path
from typing import Any

from sqlalchemy import event

from holosign.courses import Library
from holosign.server.calling import call
from holosign.server.in_browser import standing
from holosign.server.routes import courses, live, me, progress
from holosign.server.routing import app_of
from holosign.server.services import Services
from holosign.tutor.database import FILE_NAME, Database

ROUTERS = [live.router, courses.router, me.router, progress.router, standing.router]
"""The signer's routes are answered from files, which publishing wrote."""


class Tutor:
    """The learner's routes inside Pyodide. Bytes reach it as JavaScript's own arrays."""

    def __init__(self, home: str) -> None:
        self._file, self._changed = Path(home, FILE_NAME), False
        self._database: Database | None = None
        self._app = app_of(ROUTERS)

    def open_records(self, stored: Any) -> None:
        """Take up the stored database, which another tab or an earlier publication may have written."""
        if self._database:
            self._database.close()
        self._file.write_bytes(stored.to_bytes())
        if self._database:
            with closing(Database(self._file)):  # brings it up to date; open conversations keep the first
                return
        self._database = Database(self._file)
        event.listen(self._database.engine, "commit", lambda _: setattr(self, "_changed", True))
        self._app.state.services = Services(Library(self._file.parent), self._database)

    async def answer(self, method: str, url: str, media_type: str, body: Any) -> list[Any]:
        """The status, the headers and the body, and then the whole database if it was written to."""
        assert self._database
        self._changed = False
        reply = await call(self._app, method, url, media_type, body.to_bytes())
        if not self._changed:
            return [*reply]
        self._database.checkpoint()  # not closed, since each new connection leaks memory under Pyodide
        return [*reply, self._file.read_bytes()]
