"""The files on their way into one course. All state is on disk, so any step resumes after an interruption."""

import hashlib
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import Literal

from pydantic import Field, ValidationError

from holosign.atomic import replacing
from holosign.courses.locks import writing
from holosign.courses.manifest import Id, Label, Name, Record, Seconds
from holosign.courses.names import NotFoundError, folded
from holosign.errors import HolosignError
from holosign.formats.entry import SUFFIXES, kind_of
from holosign.formats.metadata import METADATA

MAX_FILE_BYTES = 8 * 2**30
MAX_UPLOADS = 5000
SPARE_BYTES = 256 * 2**20
"""Left free on the disk, so that an import cannot stop the class's results from being saved."""
_RECORD = "upload.json"

State = Literal["uploading", "preparing", "ready", "failed"]


class Found(Record):
    """One sign, as the segmenter saw it."""

    start: Seconds
    end: Seconds
    lost_hands: bool = False
    doubtful: bool = False
    """More likely a reach for the record button, or a hand at rest."""


class Piece(Record):
    """A stretch of an upload that is to become one take."""

    id: Id
    start: Seconds
    end: Seconds
    name: Name | Literal[""] = ""
    skipped: bool = False


class Upload(Record):
    version: Literal[1] = 1
    id: Id
    path: str
    """As the teacher knows it. It is shown, and never opened."""
    size: int
    name: Label = ""
    """Of its sign, where the teacher said so beforehand."""
    added: int = Field(default_factory=time.time_ns)
    error: str | None = None
    pieces: list[Piece] | None = None
    """None until it is prepared."""
    found: list[Found] = Field(default_factory=list)
    variant: Label = ""
    signer: Label = ""
    lesson: Label = ""

    @property
    def is_metadata(self) -> bool:
        return folded(self.path) == METADATA

    def piece(self, piece_id: str) -> Piece:
        for piece in self.pieces or []:
            if piece.id == piece_id:
                return piece
        raise NotFoundError(f"that part of {self.path} is no longer waiting: load the page again")


class Tray:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def uploads(self) -> list[Upload]:
        found = []
        for path in self.folder.glob(f"*/{_RECORD}"):
            with suppress(NotFoundError):
                found.append(self.upload(path.parent.name))
        return sorted(found, key=lambda upload: upload.added)

    def upload(self, upload_id: str) -> Upload:
        with suppress(FileNotFoundError, NotADirectoryError, ValidationError):
            if upload_id.isalnum() and len(upload_id) <= 40:
                return Upload.model_validate_json((self.folder / upload_id / _RECORD).read_bytes())
        raise NotFoundError("that file is no longer being imported")

    def source(self, upload: Upload) -> Path:
        """The file as it was sent, sound and location included. It is removed once it is prepared."""
        return self.folder / upload.id / f"source{PurePosixPath(upload.path).suffix.lower()}"

    def clip(self, upload: Upload) -> Path:
        return self.folder / upload.id / "clip.npz"

    def video(self, upload: Upload) -> Path:
        return self.folder / upload.id / "video.mp4"

    def photo(self, upload: Upload) -> Path:
        return self.folder / upload.id / "photo.jpg"

    def received(self, upload: Upload) -> int:
        if upload.error or upload.pieces is not None:
            return upload.size
        try:
            return self.source(upload).stat().st_size
        except FileNotFoundError:
            return 0

    def state(self, upload: Upload) -> State:
        if upload.error:
            return "failed"
        if upload.pieces is not None:
            return "ready"
        return "uploading" if self.received(upload) < upload.size else "preparing"

    def waiting(self) -> list[Upload]:
        return [upload for upload in self.uploads() if self.state(upload) == "preparing"]

    def announce(self, path: str, size: int, modified: int, name: str = "") -> Upload:
        """Make room for a file, or find what arrived of it before. One that failed gets another try."""
        upload_id = hashlib.sha256(f"{path}\0{size}\0{modified}".encode(errors="replace")).hexdigest()[:20]
        with self.locked():
            with suppress(NotFoundError):
                if not (known := self.upload(upload_id)).error:
                    return known
            if sum(1 for _ in os.scandir(self.folder)) > MAX_UPLOADS:
                raise HolosignError(f"more than {MAX_UPLOADS:,} files are waiting: publish or remove some first")
            upload = Upload(id=upload_id, path=path, size=size, name=name)
            upload.error = _objection(upload)
            self._remove(upload_id)
            self._save(upload)
            return upload

    def append(self, upload_id: str, offset: int, content: bytes) -> Upload:
        """Add the next part of a file. A part that does not follow on is passed over: see `received`."""
        with self.locked():
            upload = self.upload(upload_id)
            if offset + len(content) > upload.size:
                raise HolosignError(f"{upload.path} is longer than was announced")
            if self.state(upload) == "uploading" and offset == self.received(upload):
                if shutil.disk_usage(self.folder).free < upload.size - offset + SPARE_BYTES:
                    raise HolosignError(f"the server's disk has no room for {upload.path}")
                with self.source(upload).open("ab") as file:
                    file.write(content)
                    file.flush()
                    os.fsync(file.fileno())
            return upload

    @contextmanager
    def changing(self, upload_id: str) -> Iterator[Upload]:
        with self.locked():
            upload = self.upload(upload_id)
            yield upload
            self._save(upload)

    def fail(self, upload_id: str, cause: str) -> None:
        with suppress(NotFoundError), self.changing(upload_id) as upload:
            upload.error = cause
        self.tidy(upload_id)

    def tidy(self, upload_id: str) -> None:
        """Remove what an upload no longer needs, now that it is prepared, has failed or was discarded."""
        with self.locked():
            try:
                upload = self.upload(upload_id)
            except NotFoundError:
                self._remove(upload_id)
                return
            if self.state(upload) in ("ready", "failed") and not upload.is_metadata:
                needed = () if upload.error else (self.clip(upload), self.video(upload), self.photo(upload))
                for path in (self.folder / upload_id).iterdir():
                    if path.name != _RECORD and path not in needed:
                        path.unlink()

    def discard(self, upload_id: str) -> None:
        with self.locked():
            self._remove(self.upload(upload_id).id)

    @contextmanager
    def locked(self) -> Iterator[None]:
        with writing(self.folder / ".lock", "the import"):
            yield

    def _save(self, upload: Upload) -> None:
        with replacing(self.folder / upload.id / _RECORD) as file:
            file.write(upload.model_dump_json().encode())

    def _remove(self, upload_id: str) -> None:
        (self.folder / upload_id / _RECORD).unlink(missing_ok=True)  # first, so that half an upload is never listed
        shutil.rmtree(self.folder / upload_id, ignore_errors=True)


def _objection(upload: Upload) -> str | None:
    """What can be said against a file before any of it is sent."""
    if not upload.is_metadata and kind_of(Path(upload.path)) is None:
        usual = ", ".join((*SUFFIXES["video"][:4], *SUFFIXES["photo"][:3]))
        return f"files of this type cannot be read: save it as one of {usual}"
    if upload.size > MAX_FILE_BYTES:
        return f"it is larger than the limit of {MAX_FILE_BYTES // 2**30} GB"
    return None if upload.size else "it is empty"
