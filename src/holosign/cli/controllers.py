"""`holosign controllers`: the VR paper's JSON recordings."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from holosign.cli.common import BadFiles, InputsArgument, note
from holosign.errors import HolosignError
from holosign.outputs import check_replaceable

# Neither command keeps a receipt, so each writes only where there is nothing yet.
app = typer.Typer(help="Split and write VR controller recordings.", no_args_is_help=True)


@app.command()
def split(
    file: Annotated[Path, typer.Argument(help="A JSON recording in either layout.")],
    out: Annotated[Path, typer.Argument(help="A new or empty folder.")],
) -> None:
    """Make a data set folder of a recording's takes, for any other command."""
    from holosign.formats.controller_file import read_takes, write_dataset

    check_replaceable(out, "controllers split")
    with BadFiles() as bad:
        try:
            takes = read_takes(file)
        except HolosignError as error:
            bad.add(file, str(error))
            return
    write_dataset(out, takes)
    note(f"Wrote {len(takes)} takes to {out}.")


@app.command()
def write(
    inputs: InputsArgument,
    out: Annotated[Path, typer.Option(help="The new JSON file.")],
    layout: Annotated[
        Literal["recorder", "published"], typer.Option(help="14 values a frame for each controller, or 22 for both.")
    ] = "recorder",
) -> None:
    """Write recordings from any sensor as the takes that two controllers would have given."""
    from holosign.formats.clips import NO_HANDS, read_clips
    from holosign.formats.controller_file import ControllerTake, write_takes
    from holosign.formats.dataset import entries_of
    from holosign.jobs import Failure

    check_replaceable(out, "controllers write")
    takes = []
    with BadFiles() as bad:
        for entry, clip in read_clips(entries_of(inputs)):
            if isinstance(clip, Failure) or not clip.seen.any():
                bad.add(entry.path, clip.message if isinstance(clip, Failure) else NO_HANDS)
            else:
                takes.append(ControllerTake(entry.label or entry.path.stem, clip))
        if takes:
            write_takes(out, takes, layout)
            note(f"Wrote {len(takes)} takes to {out}.")
