"""An arm's results as unrounded tables for a cost-effectiveness model. Each is a list of rows, by heading."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from elicitor_gui.progress import Progress
from elicitor_gui.stats.numerics import Floats
from elicitor_gui.stats.survival.curves import SurvivalCurves
from elicitor_gui.stats.survival.posterior import column_quantiles
from elicitor_gui.study.survival.results import Extrapolation

Row = dict[str, Any]

_POINTS = ("lower", "median", "upper")
_TIMES_AT_ONCE = 100


def model_rows(arm: Extrapolation) -> Iterator[Row]:
    for name, one in arm.models.items():
        mean, points = one.restricted_mean
        row = {"model": name, "used": int(one is arm.used), "unit": arm.timeline.unit}
        row |= {"target": arm.timeline.target, "horizon": arm.timeline.horizon, "restricted_mean": mean}
        row |= _named("restricted_mean", points) | _named("at_target", one.at_target)
        row |= _named("at_horizon", one.at_horizon) | _named("mean", one.posterior.mean_quantiles())
        row["chance_of_infinite_mean"] = one.posterior.chance_of_infinite_mean()
        if one.fit and one.gap:
            row |= {"data_alone_at_target": one.fit.share, "aic": one.fit.aic}
            row |= {
                "opinion_below_data": one.gap.level,
                "gap": one.gap.gap,
                "conflict": int(one.gap.conflict),
            }
        yield row


def curve_rows(arm: Extrapolation, progress: Progress) -> Iterator[Row]:
    """Every model, at the end of each cycle."""
    for done, (name, one) in enumerate(arm.models.items()):
        for times in _batches(arm.timeline.cycle_times):
            progress(done / len(arm.models))
            alive = one.posterior.typical.survival(times)
            columns = {"time": times, "survival": alive.mean(axis=0)} | _named(
                "survival", column_quantiles(alive)
            )
            yield from ({"model": name} | row for row in _rows(columns))


def cycle_rows(arm: Extrapolation) -> Iterator[Row]:
    """The model that is used. A cohort that dies at the chances in `dying` follows the mean `survival`."""
    times, curves = arm.timeline.cycle_times, arm.used.posterior.typical
    for cycles in _batches(np.arange(1, len(times))):
        bounds = times[cycles[0] - 1 : cycles[-1] + 1]
        alive = curves.survival(bounds)
        mean = alive.mean(axis=0)
        columns = {"cycle": cycles, "start": bounds[:-1], "end": bounds[1:], "survival": mean[1:]}
        columns |= _named("survival", column_quantiles(alive[:, 1:]))
        columns["dying"] = 1 - np.divide(mean[1:], mean[:-1], out=np.zeros(len(cycles)), where=mean[:-1] > 0)
        columns |= _named("dying", column_quantiles(curves.dying(bounds)))
        yield from ({"model": arm.used.name} | row for row in _rows(columns))


def parameter_rows(curves: SurvivalCurves, horizon: float) -> Iterator[Row]:
    columns = {"draw": np.arange(1, len(curves.shares) + 1), "at_target": curves.shares}
    columns |= {"restricted_mean": curves.restricted_mean(horizon)} | curves.parameters()
    return ({"model": curves.model.name, "flexsurv": curves.model.flexsurv} | row for row in _rows(columns))


def _named(name: str, points: Floats) -> Row:
    return {f"{name}_{point}": values for point, values in zip(_POINTS, points, strict=True)}


def _rows(columns: Mapping[str, Any]) -> Iterator[Row]:
    for cells in zip(*(column.tolist() for column in columns.values()), strict=True):
        yield dict(zip(columns, cells, strict=True))


def _batches(values: Any) -> list[Any]:
    """So that thousands of cycles need little memory."""
    return np.array_split(values, len(values) // _TIMES_AT_ONCE + 1)
