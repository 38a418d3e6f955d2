"""A photo's pixels, upright as a viewer shows them."""

import warnings
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from holosign.errors import HolosignError
from holosign.formats import limits
from holosign.formats.video import Pixels

_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "AVIF")


def read_photo(path: Path, longest_side: int | None = None) -> Pixels:
    """(height, width, RGB), shrunk to `longest_side` pixels where that is given. What is transparent is white."""
    with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
        try:
            photo: Image.Image = Image.open(file, formats=_FORMATS)
            if photo.width * photo.height > limits.PIXELS:
                raise Image.DecompressionBombError
            if longest_side:
                photo.draft(None, (longest_side, longest_side))
            photo = _opaque(ImageOps.exif_transpose(photo))
        except Image.DecompressionBombError:
            raise HolosignError(f"it has more than the limit of {limits.PIXELS:,} pixels") from None
        except (OSError, ValueError, SyntaxError):
            raise HolosignError("it is cut off, damaged or no photo") from None
    if longest_side:
        photo.thumbnail((longest_side, longest_side))
    return np.array(photo)


def _opaque(photo: Image.Image) -> Image.Image:
    if photo.mode.startswith("I;16"):  # Pillow would clip 16-bit grey to white
        photo = Image.fromarray((np.asarray(photo) >> 8).astype(np.uint8))
    if photo.has_transparency_data:
        photo = Image.alpha_composite(Image.new("RGBA", photo.size, "white"), photo.convert("RGBA"))
    return photo.convert("RGB")
