"""Worker processes on this machine."""

import faulthandler
import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor
from contextlib import suppress
from typing import Any, TypeVar

from holosign.errors import HolosignError

Item = TypeVar("Item")
Result = TypeVar("Result")

CRASHED = "the process that worked on it crashed or ran out of memory"
WORKER_ENVIRONMENT = {"HOLOSIGN_WORKER": "1", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


def in_worker() -> bool:
    return "HOLOSIGN_WORKER" in os.environ


class Processes:
    """One process for each thread that calls `run`, so that a crash is charged to the item that caused it."""

    def __init__(self) -> None:
        import loky

        self.size: int = loky.cpu_count()
        self._workers: dict[int, Any] = {}
        self._lock = threading.Lock()
        self._closed = False

    def run(self, task: Callable[[Item], Result], item: Item) -> Result:
        try:
            return self._worker().submit(task, item).result()
        except BrokenExecutor:
            with self._lock:
                self._workers.pop(threading.get_ident(), None)
            raise HolosignError(CRASHED) from None

    def close(self) -> None:
        with self._lock:
            self._closed = True
            workers = list(self._workers.values())
        for worker in workers:
            worker.shutdown(kill_workers=True)

    def _worker(self) -> Executor:
        # Unlike multiprocessing, loky neither forks our threads nor runs the caller's script again.
        import loky

        with self._lock:
            if self._closed:
                raise HolosignError("the job was stopped")
            caller = threading.get_ident()
            if caller not in self._workers:
                self._workers[caller] = loky.ProcessPoolExecutor(
                    1, initializer=follow_parent, initargs=(os.getpid(),), env=WORKER_ENVIRONMENT
                )
            worker: Executor = self._workers[caller]
            return worker


def follow_parent(parent: int) -> None:
    """Leave Ctrl+C to the parent, and end when it does, even if it was killed."""

    import psutil

    def watch() -> None:
        # Windows keeps giving a dead parent's id, and a thread that waits on a pipe hangs any Python that we start.
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.5)
        os._exit(1)

    faulthandler.disable()  # the caller reports a crash in the user's words
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
