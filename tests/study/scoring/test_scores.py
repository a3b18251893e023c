import math
from importlib.resources import files

import pytest
from scipy import stats

from elicitor_gui.exchange.reading import load
from elicitor_gui.stats.families import Normal
from elicitor_gui.study.records.judgement import Accepted
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.scoring import RobustnessCheck, Scoring
from elicitor_gui.study.scoring.score_sheet import event_part, score_sheet
from elicitor_gui.study.scoring.scores import quantity_scores
from elicitor_gui.study.study import Study
from tests.reference import CASES
from tests.studies import answer, experts, generated_study, small_study


@pytest.mark.parametrize("number", [2, 3, 10])
def test_the_example_reproduces_wipers_experts(number):
    part = event_part(load(files("elicitor_gui.resources") / "examples" / "three-experts.json"))
    scores, test = part.scores[f"Expert {number}"], part.tests[f"Expert {number}"]
    expected = {}
    for case in CASES:
        if case["id"] in (f"brier_decomposition/expert{number}", f"calibration_test/expert{number}"):
            expected |= case["expected"]
    assert (
        scores.calibration,
        scores.information,
        scores.brier_score,
        test.statistic,
        test.p_value,
    ) == pytest.approx([expected[key] for key in ("C", "I", "brier", "G", "p_exact")])


def test_quantity_scores_by_hand():
    question = Question(name="x", truth=13)
    given = answer(question, "e0", (8, 10, 12), accepted=Accepted(spec=Normal(10, 3).spec()))
    scores = quantity_scores(Study.of([question, *experts(2)[0], given]))
    assert list(scores) == ["e0"]
    crps = 3 * (2 * stats.norm.cdf(1) - 1 + 2 * stats.norm.pdf(1) - 1 / math.sqrt(math.pi))
    one = scores["e0"]
    assert (one.coverage, one.nominal) == (0, 0.5)
    assert (one.quantile_score, one.crps) == pytest.approx(((1.25 + 1.5 + 0.75) / 3 / 6, crps / 6), rel=1e-4)
    assert one.ks == pytest.approx(tuple(stats.kstest([1], "norm"))[:2])


def test_the_sheet_holds_the_saved_checks_and_no_real_names():
    study = generated_study(4, 8, calibration=7)
    checks = [RobustnessCheck(kind="experts", most=2), RobustnessCheck(kind="cross_validation")]
    study = study.after(study.edit("", [*checks, RobustnessCheck(kind="questions", most=9)]))
    seen = []
    parts = score_sheet(study, progress=seen.append)
    assert [part.title for part in parts] == [
        *("Events", "Quantities", "Classical model"),
        *("Cross-validation", "Leave out questions", "Leaving out up to 2 experts"),
    ]
    assert "at most 5 can be left out" in parts[4].summary
    assert all(
        len(row) == len(table.columns) for part in parts for table in part.tables for row in table.rows
    )
    assert seen == sorted(seen)
    assert "Panellist" not in repr(parts)
    assert "Panellist" in score_sheet(study, real=True)[-1].tables[0].notes[0]


def test_the_sheet_says_why_there_is_no_model():
    assert score_sheet(small_study()) == []
    study = generated_study(3, 4)
    assert (
        "excludes every expert" in score_sheet(study.after(study.edit("", [Scoring(cutoff=1)])))[-1].summary
    )
