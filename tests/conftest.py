import os
from importlib.util import find_spec
from pathlib import Path

import pytest
from hypothesis import settings

from tests.needs import lacking

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("seeded")

# The lab's tests cannot even be imported without torch. In CI, that is an error.
collect_ignore = [] if find_spec("torch") or os.environ.get("CI") else ["lab"]


def pytest_terminal_summary(terminalreporter):
    if collect_ignore:
        terminalreporter.line("SKIPPED tests/lab: PyTorch is not installed: add the extra 'lab'", yellow=True)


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
