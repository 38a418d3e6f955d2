"""`holosign extract`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from holosign.cli.common import BadFiles, JsonOption, RayOption, note

app = typer.Typer()


@app.command()
def extract(
    dataset: Annotated[Path, typer.Argument(metavar="DATASET", help="A data set folder.")],
    out: Annotated[Path, typer.Argument(metavar="OUT", help="A new folder for the landmarks.")],
    layout: Annotated[
        Literal["clip", "holistic", "pose"],
        typer.Option(help="Holosign's own .npz, MediaPipe Holistic's points as .npy, or .pose files."),
    ] = "clip",
    ray: RayOption = None,
    as_json: JsonOption = False,
) -> None:
    """Turn videos or photos into a landmark data set."""
    from holosign.formats.extraction import extract_dataset

    with BadFiles(as_json) as bad:
        written = extract_dataset(dataset, out, layout, bad.add, ray)
        note(f"Extracted {len(written)} of {len(written) + bad.count} files to {out}.")
