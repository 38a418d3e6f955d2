import os
import signal
import socket
import subprocess
import sys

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
