"""`holosign backup`."""

from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from holosign.cli.common import note
from holosign.cli.serve import DatabaseOption

app = typer.Typer()


@app.command()
def backup(
    file: Annotated[Path | None, typer.Argument(help="A new file, or a folder to put one in.")] = None,
    database: DatabaseOption = None,
) -> None:
    """Write all courses, progress and the class to one file. The server may be running."""
    from holosign.courses import Library
    from holosign.tutor.backup import back_up
    from holosign.tutor.database import Database

    file = file or Path()
    if file.is_dir():
        file /= f"holosign-backup-{datetime.now():%Y-%m-%d-%H%M%S}.zip"
    library = Library()
    with closing(Database(database)) as records:
        back_up(library, records, file)
    note(f"Wrote {file}, from {library.root}. It holds learners' results and your videos: keep it private.")
