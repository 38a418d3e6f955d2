import pytest

from holosign.avatar.body_field import FILE
from holosign.courses import Library
from tests.needs import lacking


@pytest.fixture(autouse=True)
def built_signer():
    if not FILE.is_file():
        lacking("the signer is not built: run python -m build_steps signer")


@pytest.fixture
def written():
    def clip(course, sign):
        opened = Library().open(course)
        return opened.clip(opened.take(sign))

    return clip
