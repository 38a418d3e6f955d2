"""An evaluation's folder: its figures as JSON, each clip's prediction as CSV, and a page that needs no other file."""

import json
from collections import Counter
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

import jinja2

from holosign.atomic import replacing
from holosign.formats.table import write_table
from holosign.lab import charts
from holosign.lab.result import Result
from holosign.outputs import check_replaceable, writing_output

PAGE, PREDICTIONS, FIGURES = "report.html", "predictions.csv", "results.jsonl"
_COLUMNS = ("name", "file", "label", "signer", "fold", "prediction", "score", "right", "top5", "duplicate")
_CONFUSIONS = 10
_COMMAND = "evaluate or compare"


def check_folder(folder: Path) -> None:
    for name in (PAGE, PREDICTIONS, FIGURES):
        check_replaceable(folder / name, _COMMAND)


def write_figures(results: Sequence[Result], folder: Path) -> None:
    with writing_output(folder / FIGURES, _COMMAND), replacing(folder / FIGURES) as file:
        file.writelines(f"{json.dumps(result.summary, ensure_ascii=False)}\n".encode() for result in results)


def write_report(results: Sequence[Result], dataset: Path, folder: Path) -> None:
    write_figures(results, folder)
    rows = (
        (
            *(result.name, str(each.entry.path), each.entry.label, each.entry.signer, each.fold),
            *(each.signs[0], round(each.score, 4), int(each.is_right), int(each.entry.label in each.signs)),
            int(each.has_copy),
        )
        for result in results
        for each in result.predictions
    )
    with writing_output(folder / PREDICTIONS, _COMMAND):
        write_table(folder / PREDICTIONS, _COLUMNS, rows)
    template = files("holosign.lab").joinpath(PAGE).read_text("utf-8")
    page = jinja2.Template(template, autoescape=True, undefined=jinja2.StrictUndefined).render(
        dataset=dataset.resolve().name, results=ranked(results), charts=charts, confusions=_confusions
    )
    with writing_output(folder / PAGE, _COMMAND), replacing(folder / PAGE) as file:
        file.write(page.encode(errors="replace"))


def ranked(results: Sequence[Result]) -> list[Result]:
    return sorted(results, key=lambda result: -result.summary["accuracy"])


def _confusions(result: Result) -> list[tuple[tuple[str | None, str], int]]:
    mistakes = Counter((each.entry.label, each.signs[0]) for each in result.predictions if not each.is_right)
    return mistakes.most_common(_CONFUSIONS)
