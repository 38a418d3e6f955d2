"""Which stretches of a recording are signs, and what they might be called."""

import re
import secrets
from pathlib import Path

from holosign.courses.imports.tray import Found, Piece, Upload
from holosign.courses.names import tidy
from holosign.errors import HolosignError
from holosign.formats import limits
from holosign.formats.dataset import label_of

# Up to this length a recording is one sign, even with a pause in it. A file that is named for a sign may be longer.
ONE_SIGN_SECONDS = 6.0
ONE_NAMED_SIGN_SECONDS = 12.0

_CAMERA_NAME = re.compile(
    r"""
    (img|vid|mov|mvi|pxl|dsc[nf]?|dji|gopr|g[hx]|win|clip|video|trim|rpreplay_final|c|p)[ _.-]?e?\d{3}.*
    | (whatsapp|kakaotalk|screen.?recording|screenshot|movie\ on|photo\ on|화면\ 기록|signal-).*\d.*
    | .*(19|20)\d\d[_.-]?\d\d[_.-]?\d\d.*
    | 0\d{2,} | \d{6,}.* | dcim | \d{3}(apple|media|andro|gopro|canon)
    | [0-9a-f]{8}-[0-9a-f-]{27}
    """,
    re.IGNORECASE | re.VERBOSE,
)


def suggested_name(path: str) -> str:
    """The label that a data set folder would give the file, unless a camera made it up."""
    label = tidy(label_of(Path(path)) or "")
    return "" if _CAMERA_NAME.fullmatch(label) else label[:200]


def first_pieces(found: list[Found], seconds: float, name: str) -> list[Piece]:
    if len(found) == 1 or seconds <= (ONE_NAMED_SIGN_SECONDS if name else ONE_SIGN_SECONDS):
        return [_piece(found[0].start, found[-1].end, name)]
    return [_piece(sign.start, sign.end, "") for sign in found]


def signs_within(upload: Upload, piece: Piece) -> list[Found]:
    return [sign for sign in upload.found if piece.start <= sign.start and sign.end <= piece.end]


def check_length(upload: Upload, piece: Piece) -> None:
    if piece.end - piece.start > limits.SIGN_SECONDS:
        raise HolosignError(f"a part of {upload.path} is too long for one sign: split it")


def split(upload: Upload, piece_id: str) -> None:
    """Make a piece of each sign that was found in this one. The first keeps the name."""
    piece, pieces = upload.piece(piece_id), upload.pieces or []
    spans = signs_within(upload, piece)
    if len(spans) < 2:
        raise HolosignError("only one sign was found there")
    piece.end = spans[0].end
    after = pieces.index(piece) + 1
    pieces[after:after] = [_piece(sign.start, sign.end, "") for sign in spans[1:]]


def join_with_next(upload: Upload, piece_id: str) -> None:
    piece, pieces = upload.piece(piece_id), upload.pieces or []
    if piece is pieces[-1]:
        raise HolosignError("that is the last sign of its video")
    following = pieces.pop(pieces.index(piece) + 1)
    piece.end, piece.name = following.end, piece.name or following.name


def _piece(start: float, end: float, name: str) -> Piece:
    return Piece(id=secrets.token_hex(6), start=start, end=end, name=name)
