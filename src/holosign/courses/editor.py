"""Changes to a course. `Library.edit` saves all of them or none."""

import hashlib
import io
import secrets
import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, TYPE_CHECKING, TypeVar

from holosign.atomic import replacing
from holosign.courses.manifest import Lesson, Manifest, Sign, Take
from holosign.courses.names import NotFoundError, folded, new_id
from holosign.formats.clip_file import write_clip
from holosign.motion.clip import Clip

if TYPE_CHECKING:
    from holosign.notation import WrittenCourse

Part = TypeVar("Part", Sign, Take, Lesson)


class Editor:
    """The fields of `manifest`, and of what these methods return, may also be set directly."""

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self.folder = folder
        self.manifest = manifest
        self.stored: set[str] = set()
        """The files that this edit wrote."""
        self._named = {folded(sign.name): sign for sign in manifest.signs if not sign.deleted}
        self._ids = {sign.id for sign in manifest.signs}

    def sign(self, sign_id: str) -> Sign:
        return _find(self.manifest.signs, sign_id, "sign")

    def take(self, sign_id: str, take_id: str) -> Take:
        return _find(self.sign(sign_id).takes, take_id, "take")

    def lesson(self, lesson_id: str) -> Lesson:
        return _find(self.manifest.lessons, lesson_id, "lesson")

    def known_signs(self, ids: Sequence[str]) -> list[str]:
        """Those of the ids that belong to a sign, once each."""
        return [sign_id for sign_id in dict.fromkeys(ids) if sign_id in self._ids]

    def sign_named(self, name: str) -> Sign:
        """The sign of that name, which is added if there is none."""
        if folded(name) not in self._named:
            sign = Sign(id=new_id(name, self._ids), name=name)
            self.manifest.signs.append(sign)
            self._named[folded(name)] = sign
            self._ids.add(sign.id)
        return self._named[folded(name)]

    def add_clip(self, name: str, clip: Clip, video: Path | None = None, variant: str = "", signer: str = "") -> Take:
        """Add a recording, and the browser-ready `video` that it came from, to the sign called `name`."""
        take = Take(id=secrets.token_hex(6), clip=self._store_clip(clip), variant=variant, signer=signer)
        if video:
            with video.open("rb") as file:
                take.video = self.store(file, "videos", ".mp4")
        return self.add_take(name, take)

    def add_written(self, written: "WrittenCourse") -> None:
        """Add the signs and lessons of a notation file."""
        for source in written.signs:
            sign = self.sign_named(source.name)
            sign.translations |= source.translations
            sign.descriptions |= source.descriptions
            sign.aliases |= source.aliases
            sign.mirrorable = source.mirrorable
            for variant in source.variants:
                take_id = new_id(sign.id + variant.text)
                take = Take(id=take_id, notation=variant.text, variant=variant.name, unchecked=source.unchecked)
                self.add_take(source.name, take)
        for listed in written.lessons:
            self.add_to_lesson(listed.titles.get("en", listed.name), listed.signs).titles |= listed.titles

    def add_take(self, name: str, take: Take) -> Take:
        """Adding a take again changes nothing, so an interrupted import can simply be repeated."""
        sign = self.sign_named(name)
        for known in sign.takes:
            if (known.clip, known.notation) == (take.clip, take.notation):
                known.deleted, known.video = False, known.video or take.video
                return known
        # A person's own signing is shown ahead of what a model wrote.
        ahead = [index for index, known in enumerate(sign.takes) if known.model_written and take.clip]
        sign.takes.insert(min(ahead, default=len(sign.takes)), take)
        return take

    def add_to_lesson(self, title: str, names: Sequence[str]) -> Lesson:
        lesson = self._lesson_titled(title)
        lesson.signs = list(dict.fromkeys([*lesson.signs, *(self.sign_named(name).id for name in names)]))
        return lesson

    def _lesson_titled(self, title: str) -> Lesson:
        """The lesson of that title, which is added if there is none."""
        lessons = self.manifest.lessons
        for lesson in lessons:
            if folded(lesson.title) == folded(title) and not lesson.deleted:
                return lesson
        lessons.append(Lesson(id=new_id(title, {lesson.id for lesson in lessons}), title=title))
        return lessons[-1]

    def empty_bin(self) -> None:
        """Forget what was deleted. Its files are removed, and it cannot be restored."""
        self.manifest = self.manifest.without_deleted()

    def store(self, content: IO[bytes], folder: str, suffix: str) -> str:
        """Keep a file under a name that follows from its content, and return that path."""
        named = stored_name(content, folder, suffix)
        if not is_intact(self.folder, named):  # so adding a recording again mends its damaged take
            content.seek(0)
            with replacing(self.folder / named) as file:
                shutil.copyfileobj(content, file)
            self.stored.add(named)
        return named

    def _store_clip(self, clip: Clip) -> str:
        content = io.BytesIO()
        write_clip(clip, content)
        content.seek(0)
        return self.store(content, "takes", ".npz")


def stored_name(content: IO[bytes], folder: str, suffix: str) -> str:
    return f"{folder}/{hashlib.file_digest(content, 'sha256').hexdigest()[:20]}{suffix}"  # type: ignore[call-overload]


def is_intact(course_folder: Path, named: str) -> bool:
    """Whether a stored file is there, with the content that it is named after."""
    path = course_folder / named
    with suppress(FileNotFoundError), path.open("rb") as file:
        return stored_name(file, path.parent.name, path.suffix) == named
    return False


def reorder(parts: list[Part], ids: Sequence[str]) -> None:
    """Put the named parts in that order. The others, such as one that a colleague just added, stay in place."""
    by_id = {part.id: part for part in parts}
    wanted = [by_id[part_id] for part_id in dict.fromkeys(ids) if part_id in by_id]
    moved = {part.id for part in wanted}
    following = iter(wanted)
    parts[:] = [next(following) if part.id in moved else part for part in parts]


def _find(parts: list[Part], part_id: str, kind: str) -> Part:
    for part in parts:
        if part.id == part_id:
            return part
    raise NotFoundError(f"there is no {kind} '{part_id}'")
