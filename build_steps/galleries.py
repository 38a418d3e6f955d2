"""The built-in courses' takes as vectors, so that a first verdict need not wait for them."""

import tempfile
from pathlib import Path

from holosign.courses import Library
from holosign.recognition.bundle import shipped_bundle
from holosign.recognition.gallery import gallery_of
from holosign.recognition.preprocess import ModalityMask, Place

# Webcam, video and headset; landmarks without a body; Leap Motion and photos; controllers.
MASKS = [*(ModalityMask(True, True, place) for place in reversed(Place)), ModalityMask(False, True, Place.ON_BODY)]


def build(out: Path) -> None:
    with tempfile.TemporaryDirectory() as home:
        library = Library(Path(home))
        takes = [take for name in library.names() for take in library.open(name).recogniser().references.takes]
        for mask in MASKS:
            gallery_of(takes, mask, shipped_bundle(), out)
