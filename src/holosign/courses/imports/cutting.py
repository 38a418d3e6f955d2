"""The teacher's corrections to where a recording is cut."""

from holosign.courses.flags import check_trim
from holosign.courses.imports.pieces import new_piece, piece_each, signs_within
from holosign.courses.imports.tray import Piece, Upload
from holosign.errors import HolosignError
from holosign.motion.clip import Clip


def split(upload: Upload, piece_id: str) -> None:
    """Make a piece of each sign that was found in this one. The first keeps the name."""
    piece = upload.piece(piece_id)
    spans = signs_within(upload, piece)
    if len(spans) < 2:
        raise HolosignError("only one sign was found there", "one-sign-found")
    piece.end = spans[0].end
    _insert(upload, *piece_each(spans[1:]))


def cut(upload: Upload, clip: Clip, piece_id: str, time: float) -> None:
    """Make two pieces of one. The first keeps the name."""
    piece = upload.piece(piece_id)
    if not piece.start < time < piece.end:
        raise HolosignError("a cut must lie inside the part that it divides", "cut-outside")
    later = new_piece(time, piece.end, "", piece.skipped)
    piece.end = time
    for each in (piece, later):
        check_trim(clip, each.start, each.end)
    _insert(upload, later)


def add(upload: Upload, clip: Clip, start: float, end: float) -> None:
    """Mark a sign that was missed."""
    piece = new_piece(start, end, "")
    _insert(upload, piece)
    move(upload, clip, piece.id, start, end)


def move(upload: Upload, clip: Clip, piece_id: str, start: float, end: float) -> None:
    piece = upload.piece(piece_id)
    if any(other is not piece and other.start < end and start < other.end for other in upload.pieces or []):
        raise HolosignError("two signs of a video cannot overlap", "signs-overlap")
    check_trim(clip, start, end)
    piece.start, piece.end = max(start, clip.times[0]), min(end, clip.times[-1])
    _insert(upload)


def remove(upload: Upload, piece_id: str) -> None:
    piece, pieces = upload.piece(piece_id), upload.pieces or []
    if len(pieces) == 1:
        raise HolosignError("that is the only sign of its video: leave it out instead", "only-sign-of-video")
    pieces.remove(piece)


def join_with_next(upload: Upload, piece_id: str) -> None:
    piece, pieces = upload.piece(piece_id), upload.pieces or []
    if piece is pieces[-1]:
        raise HolosignError("that is the last sign of its video", "last-sign-of-video")
    following = pieces[pieces.index(piece) + 1]
    if following.published:
        raise HolosignError(
            f"the next sign, '{following.name}', is published already", "next-sign-published", name=following.name
        )
    pieces.remove(following)
    piece.end, piece.name = following.end, piece.name or following.name
    piece.skipped &= following.skipped


def _insert(upload: Upload, *added: Piece) -> None:
    upload.pieces = sorted([*(upload.pieces or []), *added], key=lambda piece: piece.start)
