from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.progress import Cancelled
from elicitor_gui.stats.classical import robustness
from elicitor_gui.stats.classical.assessments import Assessments
from elicitor_gui.stats.classical.item import knots
from elicitor_gui.stats.classical.model import weigh
from elicitor_gui.stats.classical.robustness import cross_validate, leave_out
from elicitor_gui.stats.classical.weighting import Weighting
from tests.stats.classical.plain_model import PlainModel

LEVELS = [(0.05, 0.5, 0.95), (0.05, 0.25, 0.5, 0.75, 0.95), (0.01, 0.1, 0.3, 0.5, 0.7, 0.9, 0.99)]
WEIGHTINGS = [
    Weighting(),
    Weighting("item"),
    Weighting("equal"),
    Weighting("global", 0.001, overshoot=0.3, power=0.5),
    Weighting("item", 0),
    Weighting("user", user=(3, 0, 1, 2)),
]


def random_panel(seed, questions=5, experts=4, missing=0.2):
    """Whole numbers, so that true values meet quantiles and experts meet each other."""
    random = np.random.default_rng(seed)
    levels = LEVELS[seed % 3]
    steps = random.integers(1, 6, (questions, experts, len(levels)))
    quantiles = (steps.cumsum(axis=2) + random.integers(1, 8, (questions, experts, 1))).astype(float)
    quantiles[..., 1][random.random((questions, experts)) < missing] = np.nan
    quantiles[:, 0] = steps[:, 0].cumsum(axis=1) + 2
    truths = random.integers(1, 5 * len(levels) + 5, questions).astype(float)
    return levels, quantiles, truths, random.random(questions) < 0.3


@pytest.mark.parametrize("weighting", WEIGHTINGS, ids=str)
@pytest.mark.parametrize("seed", range(6))
def test_the_model_follows_the_conventions(seed, weighting):
    given = random_panel(seed, questions=9)
    model, plain = weigh(Assessments.of(*given), weighting), PlainModel(*given, weighting)
    assert (model.calibration, model.information) == pytest.approx(plain.decision_maker()[:2])
    assert model.fewest == plain.fewest
    for expert, scores in plain.experts.items():
        assert np.array(model.experts)[:, expert] == pytest.approx(scores)


@pytest.mark.parametrize("seed", range(12))
def test_leave_out_is_a_plain_recomputation(seed):
    levels, quantiles, truths, log = random_panel(seed // 2 + seed, missing=0.35)
    weighting = WEIGHTINGS[seed % 6]
    questions, experts = (3, 0) if seed < 6 else (1, 2)
    results = leave_out(Assessments.of(levels, quantiles, truths, log), weighting, questions, experts)
    assert len({result[:2] for result in results}) == (26 if seed < 6 else 6 * 11)
    for result in results:
        reduced = quantiles.copy()
        reduced[list(result.questions)] = reduced[:, list(result.experts)] = np.nan
        expected = PlainModel(levels, reduced, truths, log, weighting).decision_maker()[:2]
        assert (result.calibration, result.information) == pytest.approx(expected, nan_ok=True)


@pytest.mark.parametrize("weighting", [WEIGHTINGS[index] for index in (0, 1, 3, 5)], ids=str)
def test_cross_validation_is_a_plain_recomputation(weighting):
    levels, quantiles, truths, log = random_panel(9)
    folds = cross_validate(Assessments.of(levels, quantiles, truths, log), weighting)
    assert [fold.training for fold in folds] == [1, 2, 3, 4]
    for fold in folds:
        scores = []
        for chosen in combinations(range(5), fold.training):
            mask = np.isin(range(5), chosen)
            trained, tested = (
                PlainModel(levels, quantiles[m], truths[m], log[m], weighting) for m in (mask, ~mask)
            )
            weighted = tested.pool(weighting.weights, trained.experts, trained.decision_maker()[2])
            if not np.isnan(weighted[0]):
                scores.append((weighted, tested.pool("equal", {}, 0)))
        combined = np.prod(scores, axis=2)
        wins = np.where(np.isclose(*combined.T), 0.5, combined[:, 0] > combined[:, 1]).mean()
        (ours, equal), (our_product, equal_product) = np.mean(scores, axis=0), combined.mean(axis=0)
        assert fold[1:] == pytest.approx((len(scores), *ours, our_product, *equal, equal_product, wins))


def test_many_questions_are_sampled_reproducibly(monkeypatch):
    monkeypatch.setattr(robustness, "SAMPLED_SPLITS", 500)
    assessments = Assessments.of(*random_panel(0, questions=21))
    folds = cross_validate(assessments, Weighting("global", 0))
    assert [fold.splits for fold in folds] == [21, *[25] * 18, 21]
    assert folds == cross_validate(assessments, Weighting("global", 0))


def test_a_large_panel_agrees_with_the_plain_model():
    given = random_panel(1, questions=3, experts=70)
    model = weigh(Assessments.of(*given), Weighting())
    assert (model.calibration, model.information) == pytest.approx(
        PlainModel(*given, Weighting()).decision_maker()[:2]
    )


def test_an_expert_with_no_calibration_answers_changes_nothing_and_earns_nothing():
    levels, quantiles, truths, log = random_panel(3)
    padded = np.concatenate([quantiles, np.full_like(quantiles[:, :1], np.nan)], axis=1)
    before, after = (
        weigh(Assessments.of(levels, q, truths, log), Weighting("global", 0)) for q in (quantiles, padded)
    )
    assert (after.calibration, after.information) == pytest.approx((before.calibration, before.information))
    assert after.overall_weights == pytest.approx([*before.overall_weights, 0])


@pytest.mark.parametrize("tied", [(5890, 5900, 5900), (5900, 5900, 5900), (5000, 5000, 7000)])
@pytest.mark.parametrize("weights", ["global", "item"])
def test_ties_give_finite_weights(tied, weights):
    assessments = Assessments.of(LEVELS[0], [[tied, (5000, 6000, 7000)], [(1, 1, 1), (1, 1, 1)]], [5900, 1])
    model = weigh(assessments, Weighting(weights, 0))
    assert np.isfinite([model.calibration, model.information, *np.ravel(model.experts)]).all()
    assert model.overall_weights.sum() == pytest.approx(1)


def test_ties_are_parted_inside_the_range():
    parted = knots(np.array([[0, 0, 50], [50, 100, 100], [10, 20, 30.0]]), 0, 100)
    assert parted == pytest.approx(
        np.array([[0, 0.1, 0.2, 50, 100], [0, 50, 99.8, 99.9, 100], [0, 10, 20, 30, 100]])
    )


def test_scores_do_not_depend_on_the_unit():
    levels, quantiles, truths, _ = random_panel(4)
    plain, scaled = (
        weigh(Assessments.of(levels, quantiles * k, truths * k), Weighting()) for k in (1, 2.0**-60)
    )
    assert (scaled.calibration, scaled.information) == pytest.approx((plain.calibration, plain.information))


def test_refusals_say_what_is_wrong():
    levels, quantiles, truths, log = random_panel(0)
    assessments = Assessments.of(levels, quantiles, truths, log)
    for work in (weigh, leave_out, cross_validate):
        with pytest.raises(Refusal, match="excludes every expert"):
            work(assessments, Weighting(cutoff=1))
        with pytest.raises(Refusal, match="no calibration questions"):
            work(replace(assessments, truths=truths * np.nan), Weighting())
    with pytest.raises(Refusal, match="at most 4 can be left out"):
        leave_out(assessments, Weighting(), questions=5)
    with pytest.raises(InputError, match="the limit"):
        leave_out(Assessments.of(*random_panel(0, questions=60)), Weighting(), questions=30)
    with pytest.raises(Refusal, match="at least 2"):
        cross_validate(Assessments.of(*random_panel(0, questions=1)), Weighting())


@pytest.mark.parametrize(
    "bad",
    [
        {"weights": "best"},
        {"cutoff": 5},
        {"cutoff": "optimal"},
        {"overshoot": 0},
        {"power": np.nan},
        {"weights": "user"},
    ],
)
def test_bad_settings_are_refused(bad):
    with pytest.raises(InputError):
        Weighting(**bad)


def test_long_work_reports_progress_and_can_be_cancelled():
    seen = []

    def watch(fraction):
        seen.append(fraction)
        if fraction > 0.2:
            raise Cancelled

    with pytest.raises(Cancelled):
        cross_validate(Assessments.of(*random_panel(0, questions=10)), Weighting(), watch)
    assert seen == sorted(seen)
    assert seen[-1] < 0.5
