"""Finding files in a folder, whichever system wrote their names."""

import os
import re
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath

from holosign.errors import HolosignError
from holosign.formats.text import composed


def is_hidden(name: str) -> bool:
    return name.startswith(".") or name in ("__MACOSX", "@eaDir")


def visible_files(folder: Path) -> Iterator[Path]:
    """Every file below `folder`, in the order that a person would number them."""
    entered = set()
    for parent, folders, files in os.walk(folder, followlinks=True):
        if (real := Path(parent).resolve()) in entered:
            folders.clear()
            continue
        entered.add(real)
        folders[:] = sorted((name for name in folders if not is_hidden(name)), key=_natural)
        yield from (Path(parent, name) for name in sorted(files, key=_natural) if not is_hidden(name))


def _natural(name: str) -> tuple[list[str], str]:
    return [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", _key(Path(name).stem))], name


def _key(name: str) -> str:
    return composed(name).casefold()


class Finder:
    """Finds the files that a table names, and never one outside the folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._listings: dict[Path, dict[str, list[str]]] = {}
        self._real = folder.resolve()
        self._links: set[Path] = set()

    def find(self, file_name: str) -> Path:
        """The path of `file_name`, with either slash, in any letter case and Unicode form."""
        written = PureWindowsPath(file_name)
        if written.anchor or ".." in written.parts or "\0" in file_name or not written.parts:
            raise HolosignError(f"'{file_name}' is not a path below the data set's folder")
        path = self.folder
        for part in written.parts:
            names = self._listing(path).get(_key(part), [])
            exact = [name for name in names if composed(name) == part]
            if len(names) > 1 and not exact:
                raise HolosignError(f"'{file_name}' could be {' or '.join(names)}")
            path /= (exact or names or [part])[0]
            if path in self._links and not Path(os.path.realpath(path)).is_relative_to(self._real):
                raise HolosignError(f"'{file_name}' is a link that leaves the data set's folder: copy the file in")
        return path

    def _listing(self, folder: Path) -> dict[str, list[str]]:
        if folder not in self._listings:
            listing = self._listings[folder] = {}
            for child in list(os.scandir(folder)) if os.path.isdir(folder) else []:  # noqa: PTH112, it never raises
                listing.setdefault(_key(child.name), []).append(child.name)
                if child.is_symlink():
                    self._links.add(folder / child.name)
        return self._listings[folder]
