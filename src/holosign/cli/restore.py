"""`holosign restore`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from holosign.cli.common import note
from holosign.cli.serve import DatabaseOption

app = typer.Typer()


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="What 'holosign backup' wrote.")],
    database: DatabaseOption = None,
) -> None:
    """Bring back what a backup holds and the data folder lacks. Nothing is replaced."""
    from holosign.courses import Library
    from holosign.tutor import backup
    from holosign.tutor.database import Database

    library = Library()
    with closing(Database(database)) as records:
        restored = backup.restore(library, records, file)
    note(f"Restored progress into {library.root}, and these courses: {', '.join(restored.added) or 'none'}.")
    note("If Holosign is running, start it again, so that it takes up a restored class.")
    if restored.kept:
        note(f"These are there already, and stay as they are: {', '.join(restored.kept)}.")
        note("For the backup's version of one, run 'holosign course delete NAME' and restore again.")
