import pytest

from holosign.tutor.database import Database
from tests.postgres import empty_database


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    if request.param == "sqlite":
        yield f"sqlite:///{tmp_path / 'progress.sqlite'}"
    else:
        with empty_database() as url:
            yield url


@pytest.fixture
def database(database_url):
    opened = Database(database_url)
    yield opened
    opened.close()
