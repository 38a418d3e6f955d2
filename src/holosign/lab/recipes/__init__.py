"""The recipes by name, and their options as a person types them."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import get_args

from pydantic import ValidationError

from holosign.errors import HolosignError
from holosign.lab.recipe import Recipe
from holosign.lab.recipes.dcrnn_probsparse import DcrnnProbSparse, PlainLstm
from holosign.lab.recipes.encoder import EncoderRecipe
from holosign.lab.recipes.hsv_cnn import HsvCnn
from holosign.lab.recipes.landmark_lstm import LandmarkLstm
from holosign.lab.recipes.padded_lstm import PaddedLstm
from holosign.lab.recipes.vit_ta_bilstm import VitTaBilstm

_ALL = (EncoderRecipe, DcrnnProbSparse, PlainLstm, PaddedLstm, LandmarkLstm, VitTaBilstm, HsvCnn)
RECIPES: dict[str, type[Recipe]] = {recipe.name: recipe for recipe in _ALL}


def make_recipe(name: str, options: Mapping[str, object] | None = None) -> Recipe:
    """The named recipe with some of its defaults changed. Values may be given as text."""
    kind = _kind(name)
    settings = {_known_option(kind, option): value for option, value in (options or {}).items()}
    try:
        return kind.model_validate(settings)
    except ValidationError as error:
        problems = (": ".join(map(str, (*each["loc"], each["msg"]))) for each in error.errors())
        raise HolosignError("; ".join(problems)) from None


def variants(
    names: Sequence[str], options: Mapping[str, object], varied: Mapping[str, Sequence[str]]
) -> dict[str, Recipe]:
    """Each recipe with every combination of the `varied` values, by a name that tells them apart.

    An option applies to the recipes that have it. One with no values listed takes all that it has.
    """
    for option in (*options, *varied):
        if not any(_has_option(name, option) for name in names):
            _known_option(_kind(names[0]), option)
    found: dict[Recipe, str] = {}
    for name in names:
        fixed = {option: value for option, value in options.items() if _has_option(name, option)}
        own = {
            option: values or _choices(name, option) for option, values in varied.items() if _has_option(name, option)
        }
        for values in product(*own.values()):
            chosen = dict(zip(own, values, strict=True))
            title = " ".join([name, *(f"{option}={value}" for option, value in chosen.items())])
            found.setdefault(make_recipe(name, fixed | chosen), title)
    return {title: recipe for recipe, title in found.items()}


def _has_option(name: str, option: str) -> bool:
    return option.replace("-", "_") in _kind(name).model_fields


def _choices(name: str, option: str) -> list[str]:
    """Every value of an option that has only a few."""
    kind = _kind(name)
    values = kind.model_fields[_known_option(kind, option)].annotation
    if values is bool:
        return ["on", "off"]
    if all(isinstance(value, str) for value in get_args(values) or [None]):
        return list(get_args(values))
    raise HolosignError(f"say which values of '{option}' to compare, as in {option}=16,32,64")


def _kind(name: str) -> type[Recipe]:
    if name not in RECIPES:
        raise HolosignError(f"there is no recipe '{name}'; choose from {', '.join(RECIPES)}")
    return RECIPES[name]


def _known_option(kind: type[Recipe], option: str) -> str:
    if not _has_option(kind.name, option):
        raise HolosignError(f"{kind.name} has no option '{option}'; it has {', '.join(kind.model_fields)}")
    return option.replace("-", "_")
