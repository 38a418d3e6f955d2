import os
from pathlib import Path

import pytest
from hypothesis import settings

from tests.needs import lacking

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's own courses or progress."""
    monkeypatch.setenv("HOLOSIGN_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def data():
    """The folder of real recordings."""
    folder = os.environ.get("HOLOSIGN_DATA")
    if not folder or not Path(folder).is_dir():
        lacking("HOLOSIGN_DATA does not name the folder of real recordings")
    return Path(folder).resolve()
