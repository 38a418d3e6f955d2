"""Fitting Holosign to Pyodide, in as little memory as it can take."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import anyio.to_thread

from holosign.recognition import references
from holosign.recognition.bundle import SHIPPED, shipped_bundle
from holosign.server.in_browser import onnx_session

if TYPE_CHECKING:
    from holosign.server.in_browser.tutor import Tutor

TAKES_KEPT = 64
"""Enough for one learner's lesson, where a server keeps a whole class's."""


def start_tutor(home: str) -> "Tutor":
    sys.modules["onnxruntime"] = onnx_session
    anyio.to_thread.run_sync = _run_here  # type: ignore[assignment]
    references.TAKES_KEPT = TAKES_KEPT
    shipped_bundle()  # first, so that the imports reuse the memory that this needs for a moment
    from holosign.server.in_browser.tutor import Tutor

    if sys.platform == "emscripten":
        _remove_loaded_files()
    return Tutor(home)


def _remove_loaded_files() -> None:
    """Pyodide's files are in memory, and these are never read a second time."""
    imported = {Path(getattr(module, "__file__", None) or "") for module in list(sys.modules.values())}
    for path in [SHIPPED, *(path for path in imported if path.suffix in (".pyc", ".so") and path.is_file())]:
        path.unlink()


async def _run_here(function: Callable[..., Any], *arguments: object, **_: object) -> Any:
    """Stands in for running in a thread: Pyodide has none, and the worker has nothing else to do."""
    return function(*arguments)
