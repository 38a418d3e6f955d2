"""Data set folders: which recordings one holds, and what is known about each."""

import os
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from holosign.errors import HolosignError, explain
from holosign.formats.entry import Entry, kind_of
from holosign.formats.folders import is_hidden, visible_files
from holosign.formats.metadata import METADATA, read_metadata
from holosign.formats.text import composed

_TAKE_NUMBER = re.compile(r"\s*\(\d+\)$")
# Files that people take for recordings. They are listed, so that reading them says what to do.
_UNREADABLE = (".heic", ".heif")


def read_dataset(folder: Path, also: Collection[str] = ()) -> list[Entry]:
    """The recordings of a data set folder, and its files with a suffix in `also`. No recording is opened."""
    if not folder.is_dir():
        raise HolosignError(f"{folder} is not a folder" if folder.exists() else f"there is no folder {folder}")
    tables = {path.name.casefold(): path for path in folder.iterdir() if not is_hidden(path.name)}
    entries = read_metadata(tables[METADATA]) if METADATA in tables else list(_by_arrangement(folder, also))
    if not entries:
        raise HolosignError(f"{folder} holds no videos, photos or landmark files")
    return _spelled_alike(entries)


def entries_of(inputs: Iterable[Path]) -> list[Entry]:
    """The recordings that some files and folders stand for. A folder that cannot be read is an entry that fails."""
    entries = []
    for path in inputs:
        try:
            entries += read_dataset(path) if path.is_dir() else [Entry(path)]
        except (HolosignError, OSError) as error:
            entries.append(Entry(path, problem=explain(error)))
    return entries


def _by_arrangement(folder: Path, also: Collection[str]) -> Iterator[Entry]:
    for path in visible_files(folder):
        if kind_of(path) or path.suffix.lower() in (*also, *_UNREADABLE):
            yield Entry(path, label_of(path.relative_to(folder)))


def label_of(below: Path) -> str | None:
    """The label that a file has by its path below a data set folder."""
    label = below.parts[0] if len(below.parts) > 1 else _TAKE_NUMBER.sub("", below.stem)
    return composed(os.fsencode(label).decode(errors="replace")).strip() or None


def _spelled_alike(entries: list[Entry]) -> list[Entry]:
    """ "Book" and "book" are one sign, under the spelling that comes first."""
    spellings: dict[str, str] = {}
    return [
        replace(entry, label=spellings.setdefault(entry.label.casefold(), entry.label)) if entry.label else entry
        for entry in entries
    ]
