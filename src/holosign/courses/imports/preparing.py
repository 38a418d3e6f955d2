"""From an uploaded file to a clip, a clean video and pieces to name."""

import os
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from holosign import jobs
from holosign.atomic import replacing
from holosign.courses.imports.pieces import first_pieces, found_in, suggested_name
from holosign.courses.imports.tray import Tray, Upload
from holosign.courses.names import NotFoundError, folded, tidy
from holosign.courses.videos import THUMBNAIL_SIDE, thumbnail, transcode
from holosign.errors import HolosignError
from holosign.formats.clip_file import save_clip
from holosign.formats.clips import NO_HANDS, clip_of
from holosign.formats.entry import Entry, kind_of
from holosign.formats.metadata import LESSON, read_metadata
from holosign.formats.naming import Folders, lesson_of, what_folders_are

LONGEST_SECONDS = 3600.0


def prepare_waiting(tray: Tray) -> bool:
    """Prepare every file that has arrived whole, on all cores. Returns whether there was any."""
    waiting = tray.waiting()
    if not waiting:
        return False
    rows = _metadata(tray)
    folders = what_folders_are(Path(upload.path) for upload in tray.uploads() if kind_of(Path(upload.path)))
    tasks = [(tray, upload, rows.get(folded(upload.path)), folders) for upload in waiting if not upload.is_metadata]
    with closing(jobs.map(_prepare, tasks)) as outcomes:
        for (_, upload, *_), outcome in zip(tasks, outcomes, strict=True):
            if isinstance(outcome, jobs.Failure):
                tray.fail(upload.id, outcome.message.replace(str(tray.source(upload)), upload.path))
    return True


def _metadata(tray: Tray) -> dict[str, Entry]:
    """The rows of any `metadata.csv` that came with the files, by the path that each names."""
    rows: dict[str, Entry] = {}
    for upload in tray.uploads():
        if upload.is_metadata and tray.state(upload) in ("preparing", "ready"):
            table = tray.source(upload)
            try:
                rows |= {folded(row.path.relative_to(table.parent).as_posix()): row for row in read_metadata(table)}
                with tray.changing(upload.id) as read:
                    read.pieces = []
            except HolosignError as error:
                tray.fail(upload.id, str(error).replace(str(table), upload.path))
    return rows


def _prepare(task: tuple[Tray, Upload, Entry | None, Folders]) -> None:
    tray, upload, row, folders = task
    entry = replace(row, path=tray.source(upload)) if row else Entry(tray.source(upload))
    clip = clip_of(entry, LONGEST_SECONDS)
    if not clip.seen.any():
        raise HolosignError(NO_HANDS)
    found = found_in(clip)
    save_clip(clip, tray.clip(upload))
    if entry.kind == "video":
        transcode(entry.path, tray.video(upload))
        with tray.video(upload).open("rb+") as file:  # the original is about to be removed
            os.fsync(file.fileno())
    elif entry.kind == "photo":
        _keep_photo(entry.path, tray.photo(upload))
    with suppress(NotFoundError), tray.changing(upload.id) as prepared:
        prepared.found, prepared.variant, prepared.signer = found, entry.variant or "", entry.signer or ""
        prepared.lesson = tidy(entry.groups.get(LESSON) or lesson_of(Path(upload.path), folders) or "")[:200]
        name = upload.name or entry.label or suggested_name(upload.path, folders)
        prepared.pieces = first_pieces(found, clip.duration, name)
    tray.tidy(upload.id)


def _keep_photo(source: Path, target: Path) -> None:
    from holosign.formats.photo import read_photo

    with replacing(target) as file:
        file.write(thumbnail(read_photo(source, THUMBNAIL_SIDE)))
