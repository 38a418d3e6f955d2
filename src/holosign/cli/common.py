"""Options and output that several commands share."""

import json
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON Lines.")]
RayOption = Annotated[
    str | None, typer.Option("--ray", metavar="ADDRESS", help="Work on this Ray cluster instead of the local cores.")
]
HandOption = Annotated[
    Literal["left", "right", "auto"], typer.Option(help="The signer's dominant hand; auto takes either.")
]
InputsArgument = Annotated[
    list[Path], typer.Argument(metavar="INPUT", help="Videos, photos, landmark files or data set folders.")
]


def print_json(line: Mapping[str, Any]) -> None:
    print(json.dumps(line, ensure_ascii=False, allow_nan=False), flush=True)


def note(message: str) -> None:
    """Tell the user something that is not a result."""
    print(message, file=sys.stderr)


class BadFiles:
    """Names each file that fails, lets the rest go on, and makes the command end with status 1."""

    def __init__(self, as_json: bool = False) -> None:
        self.count = 0
        self._as_json = as_json

    def __enter__(self) -> "BadFiles":
        return self

    def __exit__(self, raised: type[BaseException] | None, *_: object) -> None:
        if self.count and raised is None:
            raise typer.Exit(1)

    def add(self, path: Path | str, cause: str) -> None:
        self.count += 1
        if self._as_json:
            print_json({"file": str(path), "error": cause})
        else:
            note(f"{path}: {cause}")
