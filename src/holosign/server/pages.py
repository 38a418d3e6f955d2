"""The built client, and the models and meshes that it loads."""

from pathlib import Path

from fastapi import FastAPI, HTTPException
from starlette.responses import FileResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send

ASSETS = Path(__file__).parents[1] / "assets"
INDEX = ASSETS / "web" / "index.html"

# Windows takes these from its registry, where other programs leave wrong ones.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm", ".svg": "image/svg+xml"}


class _Files(StaticFiles):
    def __init__(self, folder: Path, caching: str) -> None:
        super().__init__(directory=folder, check_dir=False)
        self._caching = caching

    async def check_config(self) -> None:
        """A folder that was not built gives 404, and the rest of the tutor works."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = self._caching
        if media_type := _MEDIA_TYPES.get(Path(path).suffix):
            response.headers["Content-Type"] = media_type
        return response


def add_pages(app: FastAPI) -> None:
    """Any address that no route has is a screen, which the client finds."""
    # Vite puts a hash of the content in each name. The others are checked by ETag, and sent only if changed.
    app.mount("/assets", _Files(ASSETS / "web" / "assets", "public, max-age=31536000, immutable"))
    for folder in ("models", "signer"):
        app.mount(f"/{folder}", _Files(ASSETS / folder, "no-cache"))

    async def screen(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await app.router.not_found(scope, receive, send)
        if scope["path"].startswith("/api/") or scope["method"] not in ("GET", "HEAD"):
            raise HTTPException(404)
        if not INDEX.is_file():
            raise HTTPException(503, "The client is not built: run npm ci and npm run build in web/.")
        return await FileResponse(INDEX, headers={"Cache-Control": "no-cache"})(scope, receive, send)

    app.router.default = screen
