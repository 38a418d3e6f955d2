import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from holosign.sensors.tracker.regions import UP, Region


@given(st.floats(0, 2 * np.pi), st.floats(60, 500), st.booleans())
def test_a_spot_in_the_cut_maps_back_to_its_place(angle, size, repeat_edges):
    pixels = np.zeros((120, 160, 3), np.uint8)
    pixels[46:54, 96:104] = 255
    region = Region.facing(np.array([90.0, 60.0]), size, np.array([np.cos(angle), np.sin(angle)]))

    cut = region.cut(pixels, 128, repeat_edges)[..., 0].astype(float)

    y, x = (np.indices(cut.shape) * cut).sum((1, 2)) / cut.sum() + 0.5
    assert region.to_picture(np.array([x, y]) / 128) == pytest.approx([100, 50], abs=1)


@pytest.mark.parametrize("centre", [(5, 5), (-40, 5), (900, 900)])
def test_beyond_the_picture_is_its_edge_or_black(centre):
    pixels, region = np.full((10, 10, 3), 200, np.uint8), Region(np.array(centre, float), 30, UP)
    assert region.cut(pixels, 32, repeat_edges=False)[0, 0, 0] == 0
    assert region.cut(pixels, 32, repeat_edges=True)[0, 0, 0] == (0 if centre[0] == 900 else 200)
