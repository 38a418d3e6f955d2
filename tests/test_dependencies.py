import tomllib
from itertools import chain
from pathlib import Path

from packaging.requirements import Requirement


def test_every_dependency_that_has_code_has_an_upper_bound():
    settings = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
    project = settings["project"]
    listed = chain(
        settings["build-system"]["requires"], project["dependencies"], *project["optional-dependencies"].values()
    )
    unbounded = [
        each.name for each in map(Requirement, listed) if not {"<", "=="} & {bound.operator for bound in each.specifier}
    ]
    assert unbounded == ["tzdata"]
