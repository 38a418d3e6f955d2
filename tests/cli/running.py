import json
from dataclasses import dataclass

import pytest

from holosign.cli.main import main


@dataclass
class Finished:
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def holosign(capsys):
    """Runs a command line in this process."""

    def run(*words):
        with pytest.raises(SystemExit) as stopped:
            main([str(word) for word in words])
        return Finished(stopped.value.code or 0, *capsys.readouterr())

    return run
