import pytest

from holosign.courses import Library
from tests.courses.samples import add_signs


@pytest.fixture
def library(home):
    return Library()


@pytest.fixture
def course(library):
    with library.create("mine") as editor:
        add_signs(editor, "thanks", "meet")
    return library.open("mine")
