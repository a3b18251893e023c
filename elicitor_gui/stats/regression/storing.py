"""A design as the numbers and labels of a `Spec`. Only the labels hold anybody's own words."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from elicitor_gui.stats.regression.design import Design
from elicitor_gui.stats.regression.model import LINKS, RegressionModel
from elicitor_gui.stats.regression.predictor import Predictor
from elicitor_gui.stats.spec import Parameters, Spec


def written(design: Design) -> tuple[Parameters, tuple[str, ...]]:
    """A predictor is its reference and then its range, knots or levels. A level is its place, from 0."""
    model, names = design.model, list(design.model.named)
    numbers: Parameters = {f"{model.link}_link": (model.whole, float(model.counts))}
    for at, one in enumerate(model.predictors):
        marks = one.range if one.kind == "line" else one.marks
        numbers[f"predictor_{at}_{one.kind}_{one.scale}"] = tuple(_number(one, x) for x in (one.base, *marks))
    numbers["interactions"] = tuple(float(names.index(name)) for pair in model.interactions for name in pair)
    numbers["cases"] = tuple(
        _number(one, case.get(one.name, one.base)) for case in design.cases for one in model.predictors
    )
    texts = ((one.name, one.unit, *(() if one.numeric else one.levels)) for one in model.predictors)
    return numbers, tuple(text for own in texts for text in own)


def design_of(spec: Spec) -> Design:
    numbers = (pair for pair in spec.parameters.items() if pair[0] not in ("mean", "root"))
    return _design(tuple(numbers), spec.labels)


@lru_cache(maxsize=64)
def _design(pairs: tuple[tuple[str, Any], ...], labels: tuple[str, ...]) -> Design:
    numbers, texts = dict(pairs), list(labels)
    (link,) = (name for name in LINKS if f"{name}_link" in numbers)
    keys = sorted(
        (key for key in numbers if key.startswith("predictor_")), key=lambda k: int(k.split("_")[1])
    )
    predictors = [_predictor(key, numbers[key], texts) for key in keys]
    names = [predictors[int(at)]["name"] for at in numbers["interactions"]]
    whole, counts = numbers[f"{link}_link"]
    joined = list(zip(names[::2], names[1::2], strict=True))
    model = RegressionModel.read(
        {"link": link, "predictors": predictors, "interactions": joined, "whole": whole, "counts": counts > 0}
    )
    return Design(model, list(_cases(model, list(numbers["cases"]))))


def _number(predictor: Predictor, value: Any) -> float:
    return float(value if predictor.numeric else predictor.levels.index(value))


def _predictor(key: str, numbers: tuple[float, ...], texts: list[str]) -> dict[str, Any]:
    _, _, kind, scale = key.split("_")
    fields = {"name": texts.pop(0), "unit": texts.pop(0), "kind": kind, "scale": scale}
    if kind != "category":
        return {**fields, "reference": numbers[0], "range" if kind == "line" else "knots": numbers[1:]}
    levels = [texts.pop(0) for _ in numbers[1:]]
    return {**fields, "reference": levels[int(numbers[0])], "levels": levels}


def _cases(model: RegressionModel, numbers: list[float]) -> Iterator[dict[str, Any]]:
    for _ in model.columns:
        values = ((one, numbers.pop(0)) for one in model.predictors)
        yield {one.name: x if one.numeric else one.levels[int(x)] for one, x in values}
