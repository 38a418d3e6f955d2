"""A recipe whose worker is killed once, in the middle of a fold."""

import os
import signal
from pathlib import Path

from holosign.lab.recipes.padded_lstm import PaddedLstm


class Mortal(PaddedLstm):
    diary: Path
    """Gets a file for each process, with a mark for each batch that it begins."""

    def augmented(self, batch):
        with (self.diary / str(os.getpid())).open("a") as marks:
            marks.write("x")
            marks.flush()
            if marks.tell() == 3 and _is_first(self.diary / "killed"):
                os.kill(os.getpid(), signal.SIGKILL)
        return batch


def _is_first(flag):
    try:
        flag.touch(exist_ok=False)
    except FileExistsError:
        return False
    return True
