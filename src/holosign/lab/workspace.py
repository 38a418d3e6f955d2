"""A folder for a run's inputs and checkpoints, which the same command finds again after a kill."""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from holosign.errors import HolosignError
from holosign.home import home


def fingerprint(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


@contextmanager
def workspace(*identity: object) -> Iterator[Path]:
    """The folder of the run that `identity` describes. It is removed once the run has finished."""
    folder = home().absolute() / "cache" / "lab" / fingerprint(*identity)
    folder.parent.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder.with_suffix(".lock")).acquire(blocking=False)
    except Timeout:
        raise HolosignError("the same run is already going on in another process") from None
    with lock:
        folder.mkdir(exist_ok=True)
        for half_written in folder.glob("*.part"):
            half_written.unlink()
        yield folder
        shutil.rmtree(folder, ignore_errors=True)
