import subprocess
import sys

import pytest

from holosign.cli import main as cli
from tests.cli.running import holosign

__all__ = ["holosign"]


def test_the_package_and_its_help_load_nothing_heavy():
    script = (
        "import atexit, sys, holosign\nfrom holosign.cli.main import main\n"
        "atexit.register(lambda: print(*sys.modules, file=sys.stderr))\nmain(['--help'])"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert all(command in done.stdout for command in cli.COMMANDS)
    assert "holosign.cli.main" in done.stderr.split()
    assert not {"torch", "mediapipe", "numpy", "onnxruntime", "ai_edge_litert"} & set(done.stderr.split())


@pytest.mark.parametrize("command", cli.COMMANDS)
def test_every_command_has_help(holosign, command):
    done = holosign(command, "--help")
    assert (done.status, done.out.split()[:3]) == (0, ["Usage:", "holosign", command])


def test_options_alone_go_to_the_tutor(holosign):
    assert "Usage: holosign serve" in holosign("--port", "x").err


@pytest.mark.parametrize(
    "words",
    [
        ["recognise"],
        ["recognize", "a.mp4"],
        ["recognize", "a.mp4", "--course", "a", "--model", "b"],
        ["recognize", "a.mp4", "--course", "a", "--top", "-1"],
        ["check", "a.mp4", "--course", "a", "--sign", "b", "--hand", "both"],
        ["extract", "a", "b", "--layout", "hands"],
    ],
)
def test_wrong_usage_exits_with_2(holosign, words):
    done = holosign(*words)
    assert (done.status, done.out) == (2, "")


def test_a_failure_is_one_line_and_exits_with_1(holosign, tmp_path):
    done = holosign("extract", tmp_path / "gone", tmp_path / "out")
    assert (done.status, done.err) == (1, f"Error: there is no folder {tmp_path / 'gone'}\n")


def test_a_missing_lab_is_named(holosign, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    monkeypatch.setattr(cli, "_dispatch", lambda _: __import__("torch"))
    assert 'pip install ".[lab]"' in holosign("train").err
