"""A teacher's day, killed at seeded moments. Run as a module, it leaves one data folder for each kill."""

import os
import random
import signal
import sys
from itertools import count
from pathlib import Path

from holosign.courses import Library
from holosign.courses.imports.preparing import prepare_waiting
from holosign.courses.imports.publishing import publish, tray_of
from tests.courses.samples import add_signs, packed, sign

KILLS = 100
# Only at these calls can what is on the disk differ from a moment before.
WRITING = {"open", "write", "flush", "fsync", "mkdir", "replace", "rename", "unlink", "rmdir"}


def create(library):
    if "mine" not in library.names():
        with library.create("mine") as editor:
            add_signs(editor, "thanks")


def add(library):
    with library.edit("mine") as editor:
        add_signs(editor, "meet", "love")


def remove(library):
    with library.edit("mine") as editor:
        editor.sign_named("thanks").deleted = True
        editor.empty_bin()


def import_file(library):
    tray, content = tray_of(library, "mine"), packed(sign("cold"))
    upload = tray.announce("cold.npz", len(content), 0)
    while (received := tray.received(tray.upload(upload.id))) < len(content):
        tray.append(upload.id, received, content[received : received + len(content) // 2 + 1])
    prepare_waiting(tray)
    publish(library, "mine")


STEPS = [create, add, remove, import_file]
AFTER = [None, ["thanks"], ["thanks", "meet", "love"], ["meet", "love"], ["meet", "love", "cold"]]


def live(folder, last_moment):
    """Each finished step is acknowledged by a file. Returns how many moments there were."""
    moments = count()

    def watch(frame, event, called):
        writes = event == "c_call" and called.__name__ in WRITING and called.__qualname__ != "str.replace"
        if writes and next(moments) == last_moment:
            os.kill(os.getpid(), signal.SIGKILL)

    folder.mkdir()
    for step in STEPS:
        sys.setprofile(watch)
        step(Library(folder))
        sys.setprofile(None)
        (folder / f"{step.__name__}.done").touch()
    return next(moments)


if __name__ == "__main__":
    root = Path(sys.argv[1])
    live(root / "warm-up", None)
    for moment in random.Random(0).sample(range(live(root / "counted", None)), KILLS):
        if (child := os.fork()) == 0:
            live(root / f"killed-{moment}", moment)
            os._exit(0)
        assert os.waitpid(child, 0)[1] == signal.SIGKILL
