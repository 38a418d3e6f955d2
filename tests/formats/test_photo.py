from pathlib import Path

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


def test_an_iphones_heic_is_put_together_and_turned_once(tmp_path):
    photo = Path(__file__).with_name("tiled-and-turned.heic")
    np.testing.assert_allclose(read_photo(photo)[..., 1], np.tile(np.linspace(0, 250, 192), (128, 1)), atol=6)
    (tmp_path / "a.heic").write_bytes(photo.read_bytes()[:-200])
    with pytest.raises(HolosignError, match="cut off"):
        read_photo(tmp_path / "a.heic")


def test_a_huge_photo_is_never_copied_at_full_size(tmp_path, monkeypatch):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    Image.fromarray(np.rot90(GREY)).resize((2000, 3000)).convert("RGBA").save(tmp_path / "a.png", exif=exif)
    sizes, new = [], Image.Image._new
    monkeypatch.setattr(Image.Image, "_new", lambda self, core: sizes.append(core.size) or new(self, core))
    np.testing.assert_allclose(read_photo(tmp_path / "a.png", 300)[5::5, 2::5, 0], GREY[1:], atol=4)
    assert max(map(np.prod, sizes)) < 2000 * 3000 / 5
