"""Work that is killed at seeded moments, each time in a data folder of its own."""

import os
import random
import signal
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest

# Only around these calls can what is on the disk differ from a moment before.
WRITING = {"open", "write", "flush", "fsync", "mkdir", "replace", "rename", "unlink", "rmdir", "execute", "commit"}


def killed(module, root, monkeypatch, kills, steps):
    """Run a module that calls `kill_at_seeded_moments`. Yields each folder, as the home, and how many steps ended."""
    if not hasattr(os, "fork"):
        pytest.skip("needs fork")
    monkeypatch.setenv("HOLOSIGN_WORKER", "1")  # all work happens in the process that is killed
    subprocess.run([sys.executable, "-m", module, root], cwd=Path(__file__).parents[1], check=True)
    finished = {folder: len(list(folder.glob("*.done"))) for folder in root.glob("killed-*")}
    assert len(finished) == kills
    assert set(finished.values()) == set(range(len(steps))), "some step was never interrupted"
    for folder, done in finished.items():
        monkeypatch.setenv("HOLOSIGN_HOME", str(folder))
        yield folder, done


def kill_at_seeded_moments(steps, kills, opened=Path):
    """Each step is given `opened(folder)`. The folder `whole` is never interrupted."""
    root = Path(sys.argv[1])
    _live(root / "warm-up", steps, opened, None)
    for moment in random.Random(0).sample(range(_live(root / "whole", steps, opened, None)), kills):
        if (child := os.fork()) == 0:
            try:
                _live(root / f"killed-{moment}", steps, opened, moment)
            finally:
                os._exit(1)
        assert os.waitpid(child, 0)[1] == signal.SIGKILL


def _live(folder, steps, opened, last_moment):
    """Each finished step is acknowledged by a file. Returns how many moments there were."""
    moments = count()

    def watch(frame, event, called):
        writes = event == "c_call" and called.__name__ in WRITING and called.__qualname__ != "str.replace"
        if writes and next(moments) == last_moment:
            os.kill(os.getpid(), signal.SIGKILL)

    folder.mkdir()
    os.environ["HOLOSIGN_HOME"] = str(folder)
    for number, step in enumerate(steps):
        sys.setprofile(watch)
        step(opened(folder))
        sys.setprofile(None)
        (folder / f"{number}.done").touch()
    return next(moments)
