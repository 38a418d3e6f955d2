"""A course as one file: a ZIP of its folder."""

import zipfile
import zlib
from pathlib import Path
from typing import IO

from holosign.atomic import replacing
from holosign.courses import manifest
from holosign.courses.course import Course
from holosign.courses.editor import Editor
from holosign.courses.library import Library
from holosign.courses.manifest import Take
from holosign.courses.videos import still
from holosign.errors import HolosignError
from holosign.formats.clip_file import load_clip

SUFFIX = ".holosign"
MAX_BYTES = 8 * 2**30
MAX_MEMBER_BYTES = 512 * 2**20
MAX_SHRINKAGE = 20
"""Clips and videos are compressed already, so an archive that unpacks to many times its size is no course."""


def export_course(course: Course, path: Path, videos: bool = False) -> None:
    with replacing(path) as file:
        write_archive(course, file, videos)


def write_archive(course: Course, file: IO[bytes], videos: bool) -> None:
    """Write the course without what was deleted from it. Videos show a person, so they go only if asked for."""
    shared = course.manifest.without_deleted().model_copy(deep=True)
    for sign in shared.signs:
        for take in sign.takes:
            if not (videos and course.video(take)):
                take.video = None
    with zipfile.ZipFile(file, "w", strict_timestamps=False) as archive:
        archive.writestr(manifest.FILE_NAME, manifest.serialise(shared), zipfile.ZIP_DEFLATED)
        for named in sorted(shared.files()):
            archive.write(course.path(named) or "", named)


def import_course(library: Library, path: Path, name: str | None = None) -> Course:
    """Add an exported course, under a free name like its title unless one is given. All is checked first."""
    try:
        with zipfile.ZipFile(path) as archive:
            members = _Members(archive, path.stat().st_size)
            with members.open(manifest.FILE_NAME) as file:
                read = manifest.parse(file.read(manifest.MAX_BYTES + 1), manifest.FILE_NAME).without_deleted()
            members.check_size(read.files())
            name = name or library.free_name(read.title)
            with library.create(name) as editor:
                editor.manifest = read
                _unpack(members, editor)
                if read.model:
                    from holosign.courses.using_models import try_model

                    try_model(Course(name, read, editor.folder, library.cache))
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError) as error:
        raise HolosignError(f"it is no course archive, or is damaged ({error})") from error
    return library.open(name)


class _Members:
    """Files are looked up by the manifest's paths and stored under new names: no name in the ZIP becomes a path."""

    def __init__(self, archive: zipfile.ZipFile, packed_bytes: int) -> None:
        self._archive, self._packed_bytes = archive, packed_bytes
        manifests = [name for name in archive.namelist() if name.rpartition("/")[2] == manifest.FILE_NAME]
        if not manifests:
            raise HolosignError(f"it is no course archive: it holds no {manifest.FILE_NAME}")
        self._folder = min(manifests, key=len).removesuffix(manifest.FILE_NAME)  # set if a person zipped the folder

    def check_size(self, paths: set[str]) -> None:
        size = sum(self._info(named).file_size for named in paths)
        if size > min(MAX_BYTES, MAX_SHRINKAGE * self._packed_bytes):
            raise HolosignError(f"it unpacks to {size // 2**20} MB, which is more than a course of its size may")

    def open(self, named: str) -> IO[bytes]:
        return self._archive.open(self._info(named))

    def _info(self, named: str) -> zipfile.ZipInfo:
        try:
            info = self._archive.getinfo(self._folder + named)
        except KeyError:
            raise HolosignError(f"the archive lacks {named}") from None
        if info.flag_bits & 1 or info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise HolosignError(f"{named} is encrypted, or packed in an unusual way")
        if info.file_size > MAX_MEMBER_BYTES:
            raise HolosignError(f"{named} is larger than {MAX_MEMBER_BYTES // 2**20} MB")
        return info


def _unpack(members: _Members, editor: Editor) -> None:
    renamed: dict[str | None, str | None] = {None: None}
    for named in editor.manifest.files():
        with members.open(named) as file:
            renamed[named] = editor.store(file, Path(named).parent.name, Path(named).suffix)
    editor.manifest.model = renamed[editor.manifest.model]
    for sign in editor.manifest.signs:
        for take in sign.takes:
            if take.clip:
                take.clip, take.video = renamed[take.clip], renamed[take.video]
            try:
                _check(take, editor.folder)
            except HolosignError as error:
                raise HolosignError(f"a take of '{sign.name}' is unusable: {error}") from error


def _check(take: Take, folder: Path) -> None:
    from holosign.notation import compile_text

    clip = load_clip(folder / take.clip) if take.clip else compile_text(take.notation or "")
    if not clip.between(*take.span).seen.any():
        raise HolosignError("it shows no hands")
    if take.video:
        still(folder / take.video, 0)
