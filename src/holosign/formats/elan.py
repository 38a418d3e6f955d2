"""ELAN's annotation files."""

import mimetypes
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from holosign.atomic import replacing
from holosign.formats.entry import kind_of

TIER = "signs"

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def write_eaf(path: Path, spans: Iterable[tuple[float, float, str]], media: Path | None = None) -> None:
    """Write (start, end, text) spans, in seconds, as one tier. ELAN shows `media` beside it if that is a video."""
    from pympi import Elan

    document = Elan.Eaf(author="Holosign")
    document.rename_tier("default", TIER)
    free = 0  # a tier allows neither overlapping nor empty spans
    for start, end, text in sorted(spans):
        first = max(round(start * 1000), free)
        free = max(round(end * 1000), first + 1)
        document.add_annotation(TIER, first, free, _NOT_IN_XML.sub("\ufffd", text))
    if media and kind_of(media) == "video":
        relative = None
        with suppress(ValueError):  # on another drive
            relative = "./" + Path(os.path.relpath(media, path.parent)).as_posix()
        document.add_linked_file(media.resolve().as_uri(), relative, mimetypes.guess_type(media)[0] or "video/*")
    with replacing(path) as file:
        file.write(b'<?xml version="1.0" encoding="UTF-8"?>\n' + Elan.to_string(document).encode())
