"""Other makers' wheels, at pinned versions and hashes. They are read, never installed."""

import hashlib
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    """Shared by every checkout and build of this user."""
    folder = Path(os.environ.get("HOLOSIGN_BUILD_CACHE") or user_cache_path("holosign-build", appauthor=False))
    folder.mkdir(parents=True, exist_ok=True)
    return folder


@dataclass(frozen=True)
class Wheel:
    file_name: str
    sha256: str

    def fetch(self) -> Path:
        """Download through pip, so that the user's own index and proxy settings hold."""
        path = cache_folder() / self.file_name
        if path.exists() and self._matches(path):
            return path
        name, version = self.file_name.split("-")[:2]
        with tempfile.TemporaryDirectory(dir=cache_folder()) as scratch:
            # The same Linux wheel is asked for on every system, since only its data files are used.
            target = ["--only-binary=:all:", "--python-version=3.11", "--platform=manylinux_2_28_x86_64"]
            download = ["download", "--quiet", "--disable-pip-version-check", "--no-deps", "--dest", scratch]
            subprocess.run([sys.executable, "-m", "pip", *download, *target, f"{name}=={version}"], check=True)
            fetched = Path(scratch, self.file_name)
            if not self._matches(fetched):
                raise RuntimeError(f"{self.file_name} does not have its pinned SHA-256 hash")
            fetched.replace(path)
        return path

    def _matches(self, path: Path) -> bool:
        return hashlib.sha256(path.read_bytes()).hexdigest() == self.sha256
