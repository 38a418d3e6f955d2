"""Named pieces become takes of a course."""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from holosign.courses.editor import Editor
from holosign.courses.imports.pieces import check_length
from holosign.courses.imports.tray import Piece, Tray, Upload
from holosign.courses.library import Library
from holosign.courses.names import NotFoundError, tidy
from holosign.courses.videos import excerpt
from holosign.formats.clip_file import load_clip
from holosign.motion.clip import Clip

MARGIN_SECONDS = 1.5
"""Kept on each side of a piece, so that a trim which came out too tight can be loosened."""


def tray_of(library: Library, course: str) -> Tray:
    return Tray(library.imports_folder(course))


def publish(library: Library, course: str, lesson: str = "") -> int:
    """Add every named piece to the course in one edit, and return how many. The unnamed ones stay in the tray.

    If it is cut short between the edit and the clearing up, running it again adds nothing twice.
    """
    tray = tray_of(library, course)
    named = [(upload, [piece for piece in upload.pieces or [] if _is_named(piece)]) for upload in tray.uploads()]
    with library.edit(course) as editor, TemporaryDirectory(dir=library.scratch()) as scratch:
        for upload, pieces in named:
            clip = load_clip(tray.clip(upload)) if pieces else None
            for piece in pieces:
                assert clip is not None
                _add(editor, tray, upload, clip, piece, Path(scratch))
                if title := tidy(lesson) or upload.lesson:
                    editor.add_to_lesson(title, [piece.name])
    for upload, pieces in named:
        with suppress(NotFoundError):
            _clear(tray, upload.id, {piece.id for piece in pieces})
    if all(upload.is_metadata for upload in tray.uploads()):
        for upload in tray.uploads():
            tray.discard(upload.id)
    return sum(len(pieces) for _, pieces in named)


def _is_named(piece: Piece) -> bool:
    return bool(tidy(piece.name)) and not piece.skipped


def _add(editor: Editor, tray: Tray, upload: Upload, clip: Clip, piece: Piece, scratch: Path) -> None:
    check_length(upload, piece)
    kept = clip.between(piece.start - MARGIN_SECONDS, piece.end + MARGIN_SECONDS)
    video, shift = None, 0.0
    if tray.video(upload).exists():
        video = scratch / "excerpt.mp4"
        kept, shift = excerpt(kept, tray.video(upload), video)
    take = editor.add_clip(piece.name, kept, video, upload.variant, upload.signer)
    take.set_trim(piece.start - shift, piece.end - shift)


def _clear(tray: Tray, upload_id: str, published: set[str]) -> None:
    with tray.changing(upload_id) as upload:
        if upload.pieces is None or upload.is_metadata:
            return
        upload.pieces = [piece for piece in upload.pieces if piece.id not in published]
    if all(piece.skipped for piece in upload.pieces):
        tray.discard(upload_id)
