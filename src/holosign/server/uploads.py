"""Request bodies that are files."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi import Request
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect

from holosign.errors import HolosignError

RAW_BODY = {
    "requestBody": {"content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}
}
"""Describes such a route. It reads the body itself, so that nothing is read before the caller is known."""


async def parts_of(request: Request) -> AsyncIterator[bytes]:
    try:
        async for part in request.stream():
            yield part
    except ClientDisconnect:
        raise HolosignError("the upload was cut off", "upload-cut-off") from None


@asynccontextmanager
async def body_as_file(request: Request, scratch: Path) -> AsyncIterator[Path]:
    """The body, in a folder of its own that lasts for the block."""
    with TemporaryDirectory(dir=scratch) as folder:
        path = Path(folder, "upload")
        try:
            with path.open("wb") as file:
                async for part in parts_of(request):
                    await run_in_threadpool(file.write, part)
        except OSError as error:
            raise HolosignError(f"the server could not keep the file: {error.strerror}", "cannot-write") from error
        yield path
