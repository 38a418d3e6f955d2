"""A real PostgreSQL, which HOLOSIGN_TEST_POSTGRES names by a URL that may create databases."""

import os
import secrets
import select
import socket
import threading
from contextlib import contextmanager, suppress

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


class Relay:
    """Stands between a test and its database. Its `state` is "up", "down" or "frozen"."""

    def __init__(self, url):
        self._server, self.state = make_url(url), "up"
        self._listener = socket.create_server(("127.0.0.1", 0))
        relayed = self._server.set(host="127.0.0.1", port=self._listener.getsockname()[1])
        self.url = relayed.render_as_string(hide_password=False)
        self._peers = {}
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def close(self):
        self.state = "closed"
        self._thread.join()
        for end in [self._listener, *self._peers]:
            end.close()

    def _run(self):
        while self.state != "closed":
            watched = [] if self.state == "frozen" else [self._listener, *self._peers]
            for ready in select.select(watched, [], [], 0.02)[0][:1]:
                if self.state == "frozen":
                    break
                if ready is self._listener:
                    near = ready.accept()[0]
                    far = socket.create_connection((self._server.host, self._server.port or 5432))
                    self._peers |= {near: far, far: near}
                elif not self._pass_on(ready):
                    for end in (ready, self._peers[ready]):
                        self._peers.pop(end)
                        end.close()

    def _pass_on(self, end):
        with suppress(OSError):
            if self.state == "up" and (content := end.recv(2**16)):
                self._peers[end].sendall(content)
                return True
        return False
