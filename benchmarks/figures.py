"""A measure yields one named value an attempt, and its result is each name's mean."""

import json
from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean

Figures = Iterator[tuple[str, float]]


def means(figures: Figures) -> dict[str, tuple[float, int]]:
    """For each name, its mean and how many values that is of."""
    values = defaultdict(list)
    for name, value in figures:
        values[name].append(value)
    return {name: (fmean(each), len(each)) for name, each in sorted(values.items())}


def print_means(figures: Figures) -> None:
    """One JSON object, with a line for each name."""
    lines = (f"  {json.dumps(name)}: [{mean:.3f}, {count}]" for name, (mean, count) in means(figures).items())
    print("{", ",\n".join(lines), "}", sep="\n")
