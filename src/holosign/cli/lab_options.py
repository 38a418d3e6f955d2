"""Options and output that `train`, `evaluate` and `compare` share."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from holosign.cli.common import note, print_json
from holosign.errors import HolosignError
from holosign.home import home

if TYPE_CHECKING:
    from holosign.lab.result import Result

RECIPE_NAMES = "encoder, dcrnn-probsparse, lstm, padded-lstm, landmark-lstm, vit-ta-bilstm or hsv-cnn"


class Device(StrEnum):
    AUTO = "auto"
    CPU = "cpu"
    CUDA = "cuda"


DatasetArgument = Annotated[Path, typer.Argument(metavar="DATASET", help="A data set folder.")]
EpochsOption = Annotated[int | None, typer.Option(min=1, help="Instead of the recipe's number of epochs.")]
SetOption = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="OPTION=VALUE", help="Change one of the recipe's options, such as batch_size=16."),
]
SeedOption = Annotated[int, typer.Option(min=0, help="The same seed gives the same folds and the same model.")]
DeviceOption = Annotated[Device, typer.Option(help="With auto, a CUDA GPU if there is one.")]
FoldsOption = Annotated[int, typer.Option(min=2, help="How many parts to divide the data into.")]
SplitOption = Annotated[
    str | None,
    typer.Option(metavar="signer|random|COLUMN", help="By signer where signers are known, and else at random."),
]
WorkersOption = Annotated[
    int | None, typer.Option(min=1, help="Trainings at once. By default one a core, or one on a GPU.")
]
ReportOption = Annotated[
    Path | None,
    typer.Option("--out", metavar="FOLDER", help="For the report. By default a new one in the data folder."),
]


@contextmanager
def as_usage() -> Iterator[None]:
    """Treat the errors of a block as wrong usage."""
    try:
        yield
    except HolosignError as error:
        raise typer.BadParameter(str(error)) from None


def options_of(settings: Sequence[str] | None, epochs: int | None) -> dict[str, str]:
    options = {}
    for setting in settings or []:
        option, equals, value = setting.partition("=")
        if not equals:
            raise HolosignError(f"write --set {setting} as OPTION=VALUE")
        options[option.strip()] = value.strip()
    return options if epochs is None else {**options, "epochs": str(epochs)}


def report_folder(asked: Path | None, dataset: Path) -> Path:
    """Made at once, so that a place that cannot be written to fails before the training."""
    from holosign.lab.report import check_folder

    folder = asked or home() / "reports" / f"{datetime.now():%Y%m%d-%H%M%S}-{os.getpid()}-{dataset.resolve().name}"
    check_folder(folder)
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def show_results(coming: Iterable["Result"], dataset: Path, folder: Path, as_json: bool) -> None:
    """Print and save each result as it comes, then write the report."""
    from holosign.lab import report

    results = []
    for result in coming:
        results.append(result)
        report.write_figures(results, folder)
        if as_json:
            print_json({**result.summary, "report": str(folder / report.PAGE)})
    report.write_report(results, dataset, folder)
    if not as_json:
        _print_table(report.ranked(results))
        for warning in results[0].warnings:
            note(f"WARNING: {warning}")
    note(f"Report: {folder / report.PAGE}\nPredictions: {folder / report.PREDICTIONS}")


def _print_table(results: Sequence["Result"]) -> None:
    first, width = results[0].summary, max(len(result.name) for result in results)
    print(f"{first['clips']} clips tested. Split: {first['split']}. Folds: {first['folds']}.")
    print(f"{'':{width}}  accuracy    95% interval  top-5  precision  recall     F1       MB       ms")
    for result in results:
        row = result.summary
        print(
            f"{result.name:{width}}  {row['accuracy']:8.3f}  {row['interval'][0]:.3f} to {row['interval'][1]:.3f}"
            f"  {row['top5']:.3f}  {row['precision']:9.3f}  {row['recall']:6.3f}  {row['f1']:.3f}"
            f"  {row['size_bytes'] / 1e6:7.2f}  {row['latency_ms']:7.1f}"
        )
