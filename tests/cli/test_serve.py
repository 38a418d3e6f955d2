import os
import re
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import partial

import httpx2
import pytest

from holosign.errors import HolosignError
from holosign.server import running


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in browser is a shell command")
def test_holosign_alone_serves_this_computer_and_opens_the_browser():
    command = [sys.executable, "-m", "holosign", "--port", "0"]
    with subprocess.Popen(
        command, env=os.environ | {"BROWSER": "echo %s"}, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            opened = server.stdout.readline().strip()
            assert opened.startswith("http://127.0.0.1:")
            assert httpx2.get(f"{opened}api/health", trust_env=False).status_code == 200
        finally:
            server.send_signal(signal.SIGINT)


def test_a_taken_port_is_passed_over_unless_it_was_asked_for(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = other.getsockname()[1]
        monkeypatch.setattr(running, "DEFAULT_PORT", taken)
        with running.listen("127.0.0.1", None) as listener:
            assert listener.getsockname()[1] != taken
        with pytest.raises(HolosignError, match="in use"):
            running.listen("127.0.0.1", taken)


def test_a_class_gets_a_qr_code_and_the_teacher_a_link_that_sets_her_password():
    command = [sys.executable, "-m", "holosign", "--no-browser", "--behind-proxy", "https://signs.example", "--port"]
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with subprocess.Popen([*command, str(port)], stderr=subprocess.PIPE, encoding="utf-8") as server:
        try:
            printed = ""
            while "Ctrl+C" not in printed:
                printed += server.stderr.readline() or pytest.fail(printed)
            code, key = (
                re.search(rf"https://signs.example/sign-in#{part}=(\S+)", printed)[1] for part in ("join", "setup")
            )
            assert printed.count("█") > 100
            with httpx2.Client(base_url=f"http://127.0.0.1:{port}/api", trust_env=False, timeout=60) as proxy:
                assert proxy.get("/courses").status_code == 401
                assert proxy.post("/sign-in/join", json={"code": code, "name": "Sam"}).is_success
                assert proxy.post("/sign-in/teacher", json={"setup_key": key, "password": "long enough"}).is_success
        finally:
            server.terminate()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_after_a_stop_the_database_is_one_whole_file(home, stop):
    command = [sys.executable, "-m", "holosign", "--no-browser", "--port", "0"]
    # Under nohup the server would inherit an ignored SIGHUP, and go on running.
    listen = partial(signal.signal, signal.SIGHUP, signal.SIG_DFL)
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=listen) as server:
        try:
            address = re.search(r"http\S+", server.stderr.readline())[0]
            httpx2.put(f"{address}api/survey", json={"answers": [4] * 10}, trust_env=False, timeout=60)
        finally:
            server.send_signal(getattr(signal, stop))
    assert [path.name for path in home.glob("progress*")] == ["progress.sqlite"]
    with closing(sqlite3.connect(home / "progress.sqlite")) as file:
        assert file.execute("SELECT count(*) FROM survey_responses").fetchall() == [(1,)]
