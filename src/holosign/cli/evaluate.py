"""`holosign evaluate`."""

from pathlib import Path
from typing import Annotated

import typer

from holosign.cli import lab_options as lab
from holosign.cli.common import BadFiles, JsonOption, RayOption, note

app = typer.Typer()


@app.command()
def evaluate(
    subject: Annotated[str, typer.Argument(metavar="RECIPE|PATH", help=f"A model file, or {lab.RECIPE_NAMES}.")],
    dataset: lab.DatasetArgument,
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
    """Measure a recipe by training it on folds, or test a model file as it is."""
    from holosign.formats.dataset import read_dataset
    from holosign.lab.evaluation import Protocol, cross_validate, evaluate_model
    from holosign.lab.recipes import RECIPES, make_recipe
    from holosign.lab.samples import Listener

    is_file = subject not in RECIPES and (Path(subject).exists() or bool(Path(subject).suffix))
    if is_file and (settings or epochs):
        raise typer.BadParameter("a model file is tested as it is, without --set or --epochs")
    with lab.as_usage():
        recipe = None if is_file else make_recipe(subject, lab.options_of(settings, epochs))
    protocol, entries = Protocol(folds, split, seed, device.value, workers, ray), read_dataset(dataset)
    folder = lab.report_folder(out, dataset)
    with BadFiles(as_json) as bad_files:
        listener = Listener(note, bad_files.add)
        if recipe is None:
            results = iter([evaluate_model(Path(subject), entries, protocol, listener)])
        else:
            results = cross_validate({subject: recipe}, entries, protocol, folder / "logs", listener)
        lab.show_results(results, dataset, folder, as_json)
