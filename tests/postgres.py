"""A real PostgreSQL, which HOLOSIGN_TEST_POSTGRES names by a URL that may create databases."""

import os
import secrets
from contextlib import contextmanager

from sqlalchemy import make_url

from tests.needs import lacking


@contextmanager
def empty_database():
    """Yields the URL of a database that lasts for the block."""
    server = os.environ.get("HOLOSIGN_TEST_POSTGRES")
    if not server:
        lacking("HOLOSIGN_TEST_POSTGRES does not name a PostgreSQL server")
    import psycopg

    name = f"holosign_test_{secrets.token_hex(6)}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} ENCODING 'UTF8' TEMPLATE template0")
        try:
            yield make_url(server).set(database=name).render_as_string(hide_password=False)
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")
