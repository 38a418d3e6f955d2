"""Where a user's courses, progress and caches live."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    """The per-user data folder, or `HOLOSIGN_HOME` where that is set."""
    chosen = os.environ.get("HOLOSIGN_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("holosign", appauthor=False)
