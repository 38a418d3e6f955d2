import os

import pytest


def lacking(reason):
    """Skip for want of data, a browser or a database. CI must have them all."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
