"""Running the app on a socket."""

import errno
import gc
import signal
import socket
from collections.abc import Callable
from typing import Any

import uvicorn
from fastapi import FastAPI

from holosign.errors import HolosignError
from holosign.server.routes.live import MAX_MESSAGE_BYTES
from holosign.server.services import Services

DEFAULT_PORT = 8642


def listen(host: str, port: int | None) -> socket.socket:
    """Without a port: the usual one, or any free one if that is taken."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, DEFAULT_PORT if port is None else port), family=family, backlog=1024)
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise HolosignError(f"cannot listen on {host}: {error.strerror}") from error
        if port is None:
            return listen(host, 0)
        raise HolosignError(f"port {port} is in use: choose another with --port") from error


def stop_on_hangup() -> None:
    """Closing the terminal then stops the server cleanly, unless it was started with `nohup`."""
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


class Server(uvicorn.Server):
    """Start it with `run([listen(...)])`. `options` are uvicorn's, such as those for TLS."""

    def __init__(self, app: FastAPI, on_ready: Callable[[], object], **options: Any) -> None:
        config = uvicorn.Config(
            app,
            log_level="warning",
            ws_max_size=MAX_MESSAGE_BYTES,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=3,
            server_header=False,
            **options,
        )
        super().__init__(config)
        self._on_ready = on_ready
        self._services: Services = app.state.services

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        gc.freeze()  # or each full collection would walk through every imported module, and hold up verdicts
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await super().shutdown(sockets)
        self._services.database.close()  # here, since uvicorn goes on to die of the signal that stopped it
