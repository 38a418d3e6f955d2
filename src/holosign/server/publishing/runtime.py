"""What every site holds, whatever its courses: the client, the tracker, and Python with this very package."""

from fnmatch import fnmatch
from pathlib import Path
from typing import NamedTuple

from holosign.errors import HolosignError
from holosign.server.pages import ASSETS, INDEX
from holosign.server.publishing.folder import SiteFolder, bundled, digest, files_under, packed

PACKAGE = ASSETS.parent
NOT_IN_BROWSER = ("assets/*", "cli/*", "lab/*", "courses/builtin/*", "server/publishing/*", "*__pycache__*")
READ_BY_BROWSER = (".js", ".css", ".svg", ".png")
"""The browser fetches these itself. The client fetches the others, packed."""
STANDARD, PACKAGES = (ASSETS / "python" / name for name in ("standard.zip", "packages.tar.xz"))


class Runtime(NamedTuple):
    folder: str
    python: dict[str, str]
    """The archives of the standard library, the other libraries, and Holosign."""


def write_runtime(site: SiteFolder) -> Runtime:
    client = files_under(INDEX.parent / "assets", INDEX.parent)
    scripts = b"".join(path.read_bytes() for path in client.values() if path.suffix == ".js")
    models = {name: path for name, path in files_under(ASSETS / "models", ASSETS).items() if _is_named(path, scripts)}
    files = {"signer/signer.glb": ASSETS / "signer" / "signer.glb"} | client | models
    folder = f"holosign-{digest(bundled(files))}"
    own = {
        name: path
        for name, path in files_under(PACKAGE, PACKAGE.parent).items()
        if not any(fnmatch(name, f"holosign/{pattern}") for pattern in NOT_IN_BROWSER)
    }
    python = {
        "standard": site.add_packed(STANDARD.read_bytes()),
        "packages": site.add(PACKAGES.read_bytes(), ".bin"),
        "holosign": site.add_packed(bundled(own)),
    }
    for name, path in files.items():
        if path.suffix in READ_BY_BROWSER:
            site.write(f"{folder}/{name}", path.read_bytes())
        else:
            site.write(f"{folder}/{name}.bin", packed(path.read_bytes()))
    return Runtime(folder, python)


def check_built() -> None:
    for needed in (INDEX, PACKAGES):
        if not needed.is_file():
            raise HolosignError(f"{needed} is missing: install Holosign again, or run python -m build_steps")


def _is_named(model: Path, scripts: bytes) -> bool:
    """Whether the client's scripts name this model. Some models serve only the tracker of video files."""
    return model.stem.encode() in scripts
