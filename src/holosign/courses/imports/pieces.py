"""Which stretches of a recording are signs, and what they might be called."""

import re
import secrets
from pathlib import Path

import numpy as np

from holosign.courses.flags import lost_hands
from holosign.courses.imports.tray import Found, Piece, Upload
from holosign.courses.names import tidy
from holosign.errors import HolosignError
from holosign.formats import limits
from holosign.formats.dataset import label_of
from holosign.motion.clip import Clip
from holosign.recognition.segmenter import find_signs

# Up to this length a recording is one sign, even with a pause in it. A file that is named for a sign may be longer.
ONE_SIGN_SECONDS = 6.0
ONE_NAMED_SIGN_SECONDS = 12.0
# Seconds.
AT_THE_BUTTON = 0.3
SHORTEST_SIGN = 0.5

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


def found_in(clip: Clip) -> list[Found]:
    """The signs in a clip that shows hands. Where none stands out, as in a photo, all that shows hands is one."""
    signs = find_signs(clip) or [clip[np.flatnonzero(clip.seen.any(axis=1))]]
    return [Found(start=sign.times[0], end=sign.times[-1], lost_hands=lost_hands(sign) is not None) for sign in signs]


def first_pieces(found: list[Found], clip: Clip, name: str) -> list[Piece]:
    # Hands that are up as the recording starts or stops are at the button, however long they take about it.
    inner = [
        sign
        for sign in found
        if clip.times[0] + AT_THE_BUTTON < sign.start and sign.end < clip.times[-1] - AT_THE_BUTTON
    ]
    signs = inner if any(sign.end - sign.start >= SHORTEST_SIGN for sign in inner) else found
    if (
        len(found) == 1
        or (name and len(signs) == 1)
        or clip.duration <= (ONE_NAMED_SIGN_SECONDS if name else ONE_SIGN_SECONDS)
    ):
        return [_piece(signs[0].start, signs[-1].end, name)]
    # In a long video it may as well be the first or last of the signs, so it stays in view to be put back.
    return [_piece(sign.start, sign.end, "", skipped=sign not in signs) for sign in found]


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
    piece.skipped &= following.skipped


def _piece(start: float, end: float, name: str, skipped: bool = False) -> Piece:
    return Piece(id=secrets.token_hex(6), start=start, end=end, name=name, skipped=skipped)
