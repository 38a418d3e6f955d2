"""The app in a test: called directly, or served on a real port."""

import threading
from contextlib import contextmanager

import pytest
from fastapi.testclient import TestClient

from holosign.courses import Library
from holosign.server.running import Server, listen
from holosign.server.services import Services
from holosign.tutor.database import Database


@pytest.fixture
def services(home):
    """An empty data folder's library and database, without sign-in."""
    database = Database()
    yield Services(Library(), database)
    database.close()


def client_of(app):
    """An HTTP client that the guards take for this computer's own browser."""
    return TestClient(app, base_url="http://127.0.0.1", headers={"host": "127.0.0.1"}, client=("127.0.0.1", 50000))


@contextmanager
def serving(app, port=0, **uvicorn_options):
    """Yields the address, without a slash at the end."""
    ready = threading.Event()
    server = Server(app, ready.set, **uvicorn_options)
    with listen("127.0.0.1", port) as listener:
        address = f"{'https' if server.config.is_ssl else 'http'}://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        assert ready.wait(60), "the server did not start"
        try:
            yield address
        finally:
            server.should_exit = True
            thread.join()
