"""Scores as tables."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import groupby
from statistics import median

from elicitor_gui.errors import Refusal
from elicitor_gui.notes import NotedDict
from elicitor_gui.phrasing import listed, percent, rounded_number
from elicitor_gui.stats.classical.weighting import Cutoff
from elicitor_gui.stats.scoring.forecasts import ForecastScores
from elicitor_gui.stats.scoring.significance import CalibrationTest
from elicitor_gui.study.result_table import Cell, Column, ResultTable
from elicitor_gui.study.scoring.robustness import CrossValidation, LeftOut, weightless
from elicitor_gui.study.scoring.scores import QuantityScores
from elicitor_gui.study.scoring.weights import ClassicalModel, classical_model
from elicitor_gui.study.study import Study

HIGHER, LOWER = "higher is better", "lower is better"


_SCORES = (Column("Calibration", HIGHER), Column("Information", HIGHER), Column("Combined", HIGHER))


def event_table(scores: NotedDict[str, ForecastScores]) -> ResultTable:
    """`scores` are by the name to show, here and below."""
    columns = {
        "count": Column("Forecasts"),
        "brier_score": Column("Brier score", HIGHER),
        "log_score": Column("Log score", HIGHER),
        "calibration": Column("Calibration", LOWER),
        "information": Column("Information", LOWER),
        "miscalibration": Column("Miscalibration", LOWER),
        "discrimination": Column("Discrimination", HIGHER),
        "uncertainty": Column("Uncertainty"),
    }
    note = (
        "The Brier score is 1 minus the mean squared error; always saying 50% scores 0.75. The error is "
        "calibration + information over equal forecasts, and also miscalibration - discrimination + "
        "uncertainty, which needs no bins."
    )
    rows = [(name, *(getattr(one, field) for field in columns)) for name, one in scores.items()]
    return ResultTable("Scores on events", (Column("Expert"), *columns.values()), rows, (note, *scores.notes))


def calibration_test_table(tests: Mapping[str, CalibrationTest]) -> ResultTable:
    columns = (
        Column("Expert"),
        Column("G", LOWER),
        Column("df"),
        Column("p-value", HIGHER),
        Column("Method"),
        Column("Chi-square p", HIGHER),
    )
    note = "A small p-value is evidence of poor calibration. A large one is not evidence of skill."
    return ResultTable(
        "Likelihood-ratio test of calibration", columns, [(n, *t) for n, t in tests.items()], (note,)
    )


def quantity_table(scores: NotedDict[str, QuantityScores]) -> ResultTable:
    nominal = next(iter(scores.values())).nominal
    columns = (
        Column("Expert"),
        Column("Questions"),
        Column("Coverage", f"best at {rounded_number(nominal)}"),
        Column("Quantile score", LOWER),
        Column("CRPS", LOWER),
        Column("KS distance", LOWER),
        Column("KS p-value", HIGHER),
    )
    rows = [
        (name, len(one.answers), one.coverage, one.quantile_score, one.crps, *one.ks)
        for name, one in scores.items()
    ]
    note = (
        f"Coverage is the share of true values inside the {percent(nominal)} intervals. The quantile score "
        "and CRPS are shares of each question's range. CRPS and the Kolmogorov-Smirnov (KS) test use each "
        "expert's accepted or fitted prior."
    )
    return ResultTable("Scores on quantities", columns, rows, (note, *scores.notes))


def weight_table(study: Study, model: ClassicalModel, real: bool = False) -> ResultTable:
    by_question = model.weighting.scheme.by_question
    columns = (
        Column("Expert"),
        Column("Answered"),
        *_SCORES,
        Column("Typical weight" if by_question else "Weight"),
    )
    rows = [
        (study.label(one.id, real), one.answered, one.calibration, one.information, one.combined, one.weight)
        for one in sorted(model.experts, key=lambda one: (-one.weight, -one.combined if one.scored else 1))
    ]
    return ResultTable("Experts", columns, rows, model.notes)


def decision_maker_table(study: Study, chosen: ClassicalModel) -> ResultTable:
    """The chosen decision maker first, then the usual ones for comparison."""
    weighting = chosen.weighting
    usual: list[tuple[str, Cutoff]] = [("equal", 0), ("global", 0), ("global", "best"), ("item", "best")]
    models = {chosen.description: chosen}
    for weights, cutoff in usual:
        with suppress(Refusal):
            model = classical_model(
                study, weights, cutoff, overshoot=weighting.overshoot, power=weighting.power
            )
            models.setdefault(model.description, model)
    rows = [
        (
            name,
            one.calibration,
            one.information,
            one.combined,
            sum(expert.weight > 0 for expert in one.experts),
        )
        for name, one in models.items()
    ]
    return ResultTable("Decision makers", (Column("Decision maker"), *_SCORES, Column("Experts")), rows)


def leave_out_table(results: Sequence[LeftOut], title: str) -> ResultTable:
    """How far the decision maker's scores move, by the number left out."""
    spreads = (
        Column(f"{end} {score.title.lower()}", HIGHER)
        for score in _SCORES[:2]
        for end in ("Least", "Median", "Most")
    )
    rows: list[tuple[Cell, ...]] = []
    for size, group in groupby(results, key=lambda one: len(one.left_out)):
        if scored := [one for one in group if not math.isnan(one.calibration)]:
            scores = [one.calibration for one in scored], [one.information for one in scored]
            rows.append(
                (size, len(scored), *(end(column) for column in scores for end in (min, median, max)))
            )
    return ResultTable(title, (Column("Left out"), Column("Sets"), *spreads), rows, weightless(results))


def left_out_sets_table(results: Sequence[LeftOut]) -> ResultTable:
    rows = [
        (listed(one.left_out) or "Nothing", one.calibration, one.information, one.combined, one.cutoff)
        for one in results
    ]
    return ResultTable("Each set left out", (Column("Left out"), *_SCORES, Column("Cut-off")), rows)


def cross_validation_table(result: CrossValidation) -> ResultTable:
    equal = (Column(f"Equal {score.title.lower()}", HIGHER) for score in _SCORES)
    columns = (
        Column("Training size"),
        Column("Splits"),
        *_SCORES,
        *equal,
        Column("Share won", HIGHER),
    )
    splits = (
        f"All {result.splits:,} splits"
        if result.exhaustive
        else f"A reproducible sample of {result.splits:,} splits"
    )
    note = f"{splits} with a decision maker, each scored on the questions outside its training set."
    return ResultTable("Cross-validation against equal weights", columns, result.folds, (note,))
