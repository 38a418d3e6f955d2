"""`holosign survey`."""

from contextlib import closing, nullcontext
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from holosign.cli.common import JsonOption, note, print_json
from holosign.home import home
from holosign.outputs import writing_output

if TYPE_CHECKING:
    from holosign.tutor.survey.statistics import Summary

app = typer.Typer()


@app.command()
def survey(
    csv: Annotated[
        Path | None, typer.Argument(metavar="[CSV]", help="Columns Q1 to Q10. Without it, the tutor's stored answers.")
    ] = None,
    chart: Annotated[
        Path | None, typer.Option(help="A .png, .svg or .pdf. By default survey.png in the data folder.")
    ] = None,
    database: Annotated[
        str | None, typer.Option(envvar="HOLOSIGN_DATABASE", metavar="URL", help="The class's PostgreSQL database.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Summarise the learners' survey, and draw its chart."""
    from holosign.tutor.survey.answers import read_answers, stored_answers
    from holosign.tutor.survey.chart import save_chart
    from holosign.tutor.survey.statistics import summarise

    if csv:
        answers = read_answers(csv)
    else:
        from holosign.tutor.database import Database

        with closing(Database(database)) as opened:
            answers = stored_answers(opened)
    with writing_output(chart, "survey") if chart else nullcontext():
        summary, chart = summarise(answers), chart or home() / "survey.png"
        save_chart(answers, summary, chart)
    if as_json:
        print_json({**asdict(summary), "chart": str(chart)})
    else:
        _print(summary)
        note(f"The chart is in {chart}")


def _print(summary: "Summary") -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    from holosign.tutor.survey import ITEMS, THREE_D

    figures = (Column(name, justify="right") for name in ("n", "mean", "sd", "t", "p against 3"))
    table = Table("", "question", *figures, box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    rows = [(item, ITEMS[item], rating) for item, rating in summary.items.items()]
    for item, topic, rating in [*rows, ("3D", f"{', '.join(THREE_D)} together", summary.three_d)]:
        table.add_row(
            item, topic, str(rating.n), *map(_shown, (rating.mean, rating.sd, rating.t)), _shown(rating.p, ".2g")
        )
    Console().print(table)
    print("Cronbach's alpha:", ", ".join(f"{scale} {_shown(alpha)}" for scale, alpha in summary.alpha.items()))
    between = summary.correlation
    print(f"Learning against experience: Pearson's r {_shown(between.r, '.3f')}, p {_shown(between.p, '.3g')}")


def _shown(figure: float | None, style: str = ".2f") -> str:
    return "n/a" if figure is None else format(figure, style)
