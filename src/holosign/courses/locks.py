"""Writers take turns, across processes and across machines that share a folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from holosign.courses.manifest import explaining
from holosign.errors import HolosignError

LOCK_SECONDS = 120


@contextmanager
def writing(lock: Path, subject: str) -> Iterator[None]:
    """Hold `lock`, and put a full disk or an invalid value in a user's words."""
    from filelock import FileLock, Timeout

    try:
        with FileLock(lock, timeout=LOCK_SECONDS), explaining(""):
            yield
    except Timeout:
        raise HolosignError(f"another program is still changing {subject}: try again", "busy") from None
    except OSError as error:
        raise HolosignError(f"{subject} was not changed: {error.strerror or error}", "cannot-write") from error
