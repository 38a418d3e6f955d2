"""`holosign dataset`."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING, Annotated

import typer

from holosign.cli.common import BadFiles, JsonOption, RayOption, print_json

if TYPE_CHECKING:
    from holosign.formats.summary import Summary

app = typer.Typer(no_args_is_help=True)

_LISTED = 10


@app.callback()
def dataset() -> None:
    """Look into a data set folder."""


@app.command()
def info(
    folder: Annotated[Path, typer.Argument(metavar="DATASET", help="A data set folder.")],
    ray: RayOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show classes, signers, lengths, lost hands and duplicates."""
    from holosign.formats.dataset import read_dataset
    from holosign.formats.summary import summarise

    with BadFiles(as_json) as bad:
        summary = summarise(read_dataset(folder), bad.add, ray)
        if as_json:
            print_json(asdict(summary))
        else:
            for heading, text in _lines(summary):
                print(f"{heading:<12}{text}")


def _lines(summary: "Summary") -> Iterator[tuple[str, str]]:
    yield "clips", str(summary.clips)
    yield from _counted("classes", summary.labels, "label")
    yield from _counted("signers", summary.signers, "signer")
    for heading, spread in (("frames", summary.frames), ("seconds", summary.seconds)):
        if spread:
            yield heading, f"{spread.least:g} to {spread.most:g}, median {spread.median:g}"
    if summary.frames_lost is not None:
        yield "lost hands", f"none seen in {summary.frames_without_hands:.1%} of frames"
        yield "", f"and in {summary.frames_lost:.1%} of those between a clip's first and last hand"
    if summary.frames_without_hands is not None:
        yield from _listed("no hands", summary.without_hands)
    yield from _listed("duplicates", [" = ".join(files) for files in summary.duplicates])


def _counted(heading: str, counts: dict[str, int], column: str) -> Iterator[tuple[str, str]]:
    named = {name: count for name, count in counts.items() if name}
    if not named:
        yield heading, "not given"
        return
    sizes = named.values()
    yield heading, f"{len(named)}, with {min(sizes)} to {max(sizes)} clips each, median {median(sizes):g}"
    shown = [f"{name} ({count})" for name, count in named.items()]
    yield "", ", ".join(shown if len(shown) <= _LISTED else [*shown[: _LISTED // 2], "...", *shown[-_LISTED // 2 :]])
    if "" in counts:
        yield "", f"clips without a {column}: {counts['']}"


def _listed(heading: str, items: list[str]) -> Iterator[tuple[str, str]]:
    yield heading, str(len(items) or "none")
    yield from (("", item) for item in items[:_LISTED])
    if len(items) > _LISTED:
        yield "", "... (--json lists them all)"
