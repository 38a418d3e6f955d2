"""Data set folders: which recordings one holds, and what is known about each."""

import fnmatch
import os
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from holosign.errors import HolosignError, explain
from holosign.formats import kaggle, wlasl
from holosign.formats.entry import Entry, kind_of
from holosign.formats.folders import visible_files
from holosign.formats.frame_folders import is_frame
from holosign.formats.metadata import METADATA, read_metadata
from holosign.formats.text import composed

_TAKE_NUMBER = re.compile(r"\s*\(\d+\)$")
# Files that people take for recordings. They are listed, so that reading them says what to do.
_UNREADABLE = (".heic", ".heif")


def read_dataset(folder: Path, also: Collection[str] = ()) -> list[Entry]:
    """The recordings of a data set folder, and its files with a suffix in `also`."""
    if not folder.is_dir():
        raise HolosignError(f"{folder} is not a folder" if folder.exists() else f"there is no folder {folder}")
    entries = _by_index(folder)
    if entries is None:
        entries = list(_by_arrangement(folder, also))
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


def _by_index(folder: Path) -> list[Entry] | None:
    names = {path.name.casefold(): path for path in sorted(folder.iterdir())}
    if METADATA in names:
        entries = read_metadata(names[METADATA])
        if any(entry.label for entry in entries):
            return entries
        return [replace(entry, label=label_of(entry.path.relative_to(folder))) for entry in entries]
    if kaggle.INDEX in names and any(kind_of(path) == "parquet" for path in visible_files(folder)):
        return kaggle.read_index(names[kaggle.INDEX])
    if indexes := fnmatch.filter(names, wlasl.INDEX):
        return wlasl.read_index(names[indexes[-1]])
    return None


def _by_arrangement(folder: Path, also: Collection[str]) -> Iterator[Entry]:
    for parent, group in groupby(visible_files(folder), lambda path: path.parent):
        files = [path for path in group if _is_recording(path) or path.suffix.lower() in also]
        arrays = [path for path in files if path.suffix.lower() == ".npy"]
        if any(map(is_frame, arrays[:2])):
            yield Entry(parent, label_of(parent.relative_to(folder)))
        else:
            yield from (Entry(path, label_of(path.relative_to(folder))) for path in files)


def _is_recording(path: Path) -> bool:
    if kind_of(path) == "controllers":
        from holosign.formats.controller_file import is_controller_file  # slow to load, and seldom needed

        return path.is_file() and is_controller_file(path)
    return kind_of(path) is not None or path.suffix.lower() in _UNREADABLE


def label_of(below: Path) -> str | None:
    """The label that a file has by its path below a data set folder."""
    label = below.parts[0] if len(below.parts) > 1 else _TAKE_NUMBER.sub("", below.stem)
    return composed(os.fsencode(label).decode(errors="replace")).strip() or None


def _spelled_alike(entries: list[Entry]) -> list[Entry]:
    """Labels that differ only in letter case are one sign, under the spelling that comes first."""
    spellings: dict[str, str] = {}
    return [
        replace(entry, label=spellings.setdefault(entry.label.casefold(), entry.label)) if entry.label else entry
        for entry in entries
    ]
