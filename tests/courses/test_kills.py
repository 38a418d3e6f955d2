import os
import subprocess
import sys
from pathlib import Path

import pytest

from holosign.courses import Library
from tests.courses.killed import AFTER, KILLS, STEPS


def signs_in(library):
    """Reads every clip, so that a half-written one fails."""
    return [example.sign for example in library.open("mine").examples()] if "mine" in library.names() else None


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_kill_at_any_moment_loses_nothing_acknowledged_and_the_work_can_go_on(tmp_path, monkeypatch):
    monkeypatch.setenv("HOLOSIGN_WORKER", "1")  # prepare in the process that is killed
    subprocess.run([sys.executable, "-m", "tests.courses.killed", tmp_path], cwd=Path(__file__).parents[2], check=True)
    folders, interrupted = list(tmp_path.glob("killed-*")), set()
    assert len(folders) == KILLS
    for folder in folders:
        library, done = Library(folder), len(list(folder.glob("*.done")))
        interrupted.add(done)
        assert signs_in(library) in AFTER[done : done + 2], folder.name
        for step in STEPS[done:]:
            step(library)
        assert signs_in(library) == AFTER[-1], folder.name
        assert not list(folder.rglob("*.part")), folder.name
    assert interrupted == set(range(len(STEPS)))
