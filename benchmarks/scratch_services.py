"""A server's library and database that leave the user's own data alone."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from tempfile import TemporaryDirectory

from holosign.courses import Library
from holosign.server.services import Services
from holosign.tutor.database import Database


@contextmanager
def scratch_services() -> Iterator[Services]:
    with TemporaryDirectory() as home:
        os.environ.update(HOLOSIGN_HOME=home, HOLOSIGN_DATABASE="")
        with closing(Database()) as database:
            yield Services(Library(), database)
