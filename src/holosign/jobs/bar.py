"""Progress bars, on standard error and only where a person is watching."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")

_showing = False


def progress(items: Iterable[Item], description: str | None, total: float | None = None) -> Iterator[Item]:
    """Pass `items` on under a bar. Without a description, or inside another bar, none is drawn."""
    global _showing
    if description is None or _showing or not sys.stderr.isatty():
        yield from items
        return
    from rich import progress as rich
    from rich.console import Console

    bar = rich.Progress(
        rich.TextColumn("{task.description}", markup=False),
        rich.BarColumn(),
        rich.MofNCompleteColumn(),
        rich.TimeRemainingColumn(),
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),  # piped results must stay on standard output
    )
    _showing = True
    try:
        with bar:
            yield from bar.track(items, total=total, description=description)
    finally:
        _showing = False
