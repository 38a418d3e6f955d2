"""A course's id, which progress is stored under. It is the folder's first name, and stays when that is renamed."""

import math
import os
from contextlib import suppress
from pathlib import Path

from holosign.atomic import replacing
from holosign.courses.names import new_id

FILE_NAME = "id.txt"


def course_id(name: str, folders: dict[str, Path | None]) -> str:
    """The id of one of these courses, written down if it is new. A built-in course has no folder.

    Where a folder was copied by hand, the older keeps the id and the copy gets its own.
    """
    claims = {each: _claim(each, folder) for each, folder in folders.items()}
    wanted, since = claims[name]
    rivals = [each for each in claims if claims[each][0] == wanted]
    if name != min(rivals, key=lambda each: (claims[each][1], each != wanted)):
        taken = {claimed for claimed, _ in claims.values()}
        wanted, since = new_id(name, taken) if name in taken else name, math.inf
    if since == math.inf and (folder := folders[name]) and folder.is_dir():
        with suppress(OSError), replacing(folder / FILE_NAME) as file:  # a read-only folder goes by its name
            file.write(f"{wanted}\n".encode())
    return wanted


def yield_id(folder: Path) -> None:
    """Make this the latest claim to its id, so that a course which has the same one keeps it."""
    with suppress(FileNotFoundError):
        os.utime(folder / FILE_NAME)


def _claim(name: str, folder: Path | None) -> tuple[str, float]:
    """The id that a course asks for, and since when it has had it."""
    if folder is None:
        return name, -math.inf
    with suppress(OSError, UnicodeError):
        if written := (folder / FILE_NAME).read_text("utf-8-sig").strip():
            return written, (folder / FILE_NAME).stat().st_mtime
    return name, math.inf
