"""`holosign compare`."""

from typing import Annotated

import typer

from holosign.cli import lab_options as lab
from holosign.cli.common import BadFiles, JsonOption, RayOption, note

app = typer.Typer()


@app.command()
def compare(
    names: Annotated[list[str], typer.Argument(metavar="RECIPE...", help=f"{lab.RECIPE_NAMES}.")],
    dataset: lab.DatasetArgument,
    varied: Annotated[
        list[str] | None,
        typer.Option("--vary", metavar="OPTION[=A,B,...]", help="Try these values of an option, or all that it has."),
    ] = None,
    folds: lab.FoldsOption = 5,
    split: lab.SplitOption = None,
    epochs: lab.EpochsOption = None,
    settings: lab.SetOption = None,
    seed: lab.SeedOption = 0,
    out: lab.ReportOption = None,
    device: lab.DeviceOption = lab.Device.AUTO,
    workers: lab.WorkersOption = None,
    ray: RayOption = None,
    as_json: JsonOption = False,
) -> None:
    """Rank recipes, or values of their options, on the same folds.

    For example: holosign compare padded-lstm DATASET --vary padding --vary mask
    """
    from holosign.formats.dataset import read_dataset
    from holosign.lab.evaluation import Protocol, cross_validate
    from holosign.lab.recipes import variants
    from holosign.lab.samples import Listener

    parts = (each.partition("=") for each in varied or [])
    values = {
        option.strip(): [each.strip() for each in listed.split(",") if each.strip()] for option, _, listed in parts
    }
    with lab.as_usage():
        recipes = variants(names, lab.options_of(settings, epochs), values)
    protocol, entries = Protocol(folds, split, seed, device.value, workers, ray), read_dataset(dataset)
    folder = lab.report_folder(out, dataset)
    with BadFiles(as_json) as bad_files:
        results = cross_validate(recipes, entries, protocol, folder / "logs", Listener(note, bad_files.add))
        lab.show_results(results, dataset, folder, as_json)
