"""The survey as a picture: how the answers to each question divide, centred on the neutral one."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter

from holosign.atomic import replacing
from holosign.errors import HolosignError
from holosign.motion.clip import Floats
from holosign.tutor.survey import ITEMS
from holosign.tutor.survey.statistics import Summary

FORMATS = ("png", "svg", "pdf")
_ANSWERS = {
    "1 strongly disagree": "#b35806",
    "2": "#f1b46a",
    "3 neutral": "#d8d8e0",
    "4": "#a59df0",
    "5 strongly agree": "#4f40d9",
}


def save_chart(answers: Floats, summary: Summary, path: Path) -> None:
    kind = path.suffix[1:].lower()
    if kind not in FORMATS:
        raise HolosignError(f"the chart's name must end in .{', .'.join(FORMATS)}")
    counts = np.array([(answers == value).sum(0) for value in range(1, len(_ANSWERS) + 1)])
    shares = counts / np.maximum(counts.sum(0), 1)

    figure = Figure(figsize=(9, 5), layout="constrained")
    axes = figure.subplots()
    left = -(shares[0] + shares[1] + shares[2] / 2)
    for (label, colour), share in zip(_ANSWERS.items(), shares, strict=True):
        axes.barh([f"{topic}  {item}" for item, topic in ITEMS.items()], share, left=left, color=colour, label=label)
        left = left + share
    means = [f"{each.mean:.2f} ± {each.sd or 0:.2f}" if each.mean else "" for each in summary.items.values()]
    axes.secondary_yaxis("right").set_yticks(range(len(ITEMS)), means)
    axes.axvline(0, color="#585a73", linewidth=0.8)
    axes.set(xlim=(-1, 1), title=f"Answers of {summary.n}, with mean ± standard deviation")
    axes.xaxis.set_major_formatter(FuncFormatter(lambda share, _: f"{abs(share):.0%}"))
    axes.invert_yaxis()
    figure.legend(loc="outside lower center", ncols=len(_ANSWERS), frameon=False)
    with replacing(path) as file:
        figure.savefig(file, format=kind, dpi=130)
