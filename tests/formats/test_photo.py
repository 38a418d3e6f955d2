import numpy as np
import pytest
from PIL import ExifTags, Image

from holosign.errors import HolosignError
from holosign.formats import limits
from holosign.formats.photo import read_photo

GREY = np.tile(np.linspace(0, 250, 60).astype(np.uint8), (40, 1))
PICTURE = np.stack([GREY] * 3, -1)


def test_exif_rotation_is_applied(tmp_path):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    Image.fromarray(np.rot90(PICTURE)).save(tmp_path / "a.JPG", exif=exif, quality=95)
    np.testing.assert_allclose(read_photo(tmp_path / "a.JPG"), PICTURE.astype(int), atol=3)


@pytest.mark.parametrize(("name", "mode"), [("a.png", "L"), ("a.png", "RGBA"), ("a.png", "LA"), ("a.tif", "CMYK")])
def test_every_mode_gives_rgb(tmp_path, name, mode):
    Image.fromarray(PICTURE).convert(mode).save(tmp_path / name)
    np.testing.assert_equal(read_photo(tmp_path / name), PICTURE)


def test_sixteen_bit_grey_keeps_its_shades(tmp_path):
    Image.fromarray(GREY.astype(np.uint16) << 8).save(tmp_path / "a.png")
    np.testing.assert_equal(read_photo(tmp_path / "a.png"), PICTURE)


def test_what_is_transparent_is_not_seen(tmp_path):
    Image.fromarray(np.dstack([PICTURE, 0 * GREY])).save(tmp_path / "a.png")
    assert (read_photo(tmp_path / "a.png") == 255).all()


def test_large_photos_are_shrunk_and_huge_ones_refused(tmp_path, monkeypatch):
    Image.fromarray(PICTURE).save(tmp_path / "a.png")
    assert read_photo(tmp_path / "a.png", 30).shape == (20, 30, 3)
    monkeypatch.setattr(limits, "PIXELS", 2000)
    with pytest.raises(HolosignError, match="limit of 2,000 pixels"):
        read_photo(tmp_path / "a.png")
