"""The tutor of a published site's worker, without a browser."""

import asyncio
import json
import sqlite3
from contextlib import closing
from types import SimpleNamespace

from sqlalchemy import Engine, event

from holosign.server.in_browser.tutor import Tutor


def from_javascript(content):
    return SimpleNamespace(to_bytes=lambda: content)


def test_each_result_is_in_the_file_to_store_and_opens_no_new_connection(tmp_path):
    """Under Pyodide, each connection leaks 128 kB."""
    tutor, connections = Tutor(str(tmp_path)), []
    tutor.open_records(from_javascript(b""))
    body = from_javascript(json.dumps({"course": "asl-digits", "sign": "3", "outcome": "read"}).encode())

    def note(*_):
        connections.append(1)

    event.listen(Engine, "connect", note)
    try:
        for count in (1, 2, 3):
            status, *_, file = asyncio.run(tutor.answer("PUT", f"/api/attempts/{count:032}", "application/json", body))
            assert (status, connections) == (204, [])
            (stored := tmp_path / f"{count}.sqlite").write_bytes(file)
            with closing(sqlite3.connect(stored)) as database:
                assert database.execute("SELECT count(*) FROM attempts").fetchone() == (count,)
    finally:
        event.remove(Engine, "connect", note)
