import json
import math

import numpy as np
import pytest

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.exchange.reading import load
from elicitor_gui.stats.catalogue import build
from elicitor_gui.study.editing import remove
from elicitor_gui.study.judging.answers import prior_of
from elicitor_gui.study.methods.roulette import Roulette
from elicitor_gui.study.records.answer import Answer
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.round import Round
from elicitor_gui.study.records.scoring import Scoring, UserWeight
from elicitor_gui.study.scoring.robustness import cross_validate, leave_out
from elicitor_gui.study.scoring.scored_answers import calibration_assessments
from elicitor_gui.study.scoring.weights import classical_model, decision_maker
from elicitor_gui.study.study import Study
from tests.reference import DATA, real_data
from tests.studies import answer, experts, generated_study, small_study

LEVELS = (0.05, 0.5, 0.95)
PUBLISHED = json.loads((DATA / "excalibur_results.json").read_text(encoding="utf-8"))
DECISION_MAKERS = {
    "equal": ("equal", "best"),
    "global_no_cutoff": ("global", 0),
    "global_best_cutoff": ("global", "best"),
    "item_best_cutoff": ("item", "best"),
}


def changed(study, *put, remove=()):
    return study.after(study.edit("", put, remove))


def study_of(question, *stated):
    people, _ = experts(len(stated))
    answers = [answer(question, f"e{i}", one, levels=LEVELS) for i, one in enumerate(stated)]
    return Study.of([question, *people, *answers])


@pytest.fixture(scope="module")
def study():
    return generated_study(5, 20, seed=1)


@pytest.mark.parametrize("published", PUBLISHED, ids=lambda one: one["dtt"])
def test_excalibur_results(published):
    study = load(real_data(f"excalibur/{published['dtt']}"))
    for name, settings in DECISION_MAKERS.items():
        model = classical_model(study, *settings)
        assert (len(model.experts), len(model.questions)) == (
            published["experts"],
            published["calibration_questions"],
        )
        if published[name]:
            scores = {"calibration": model.calibration, "information": model.information}
            assert scores == pytest.approx(published[name], abs=0.01), name


@pytest.mark.parametrize("weights", ["global", "item"])
def test_cotopaxi_gives_finite_weights(weights):
    model = classical_model(load(real_data("cotopaxi")), weights, 0)
    assert all(0 < one.weight < 1 and math.isfinite(one.information) for one in model.experts)
    assert any("Tied quantiles" in note for note in model.notes)


def test_one_answer_by_hand():
    model = classical_model(study_of(Question(name="x", truth=20), (10, 20, 40)))
    (expert,) = model.experts
    information = math.log(36) + 0.1 * math.log(0.05 / 3) + 0.45 * math.log(0.45**2 / 200)
    assert expert.hits == (0, 1, 0, 0)
    assert (expert.information, model.information) == pytest.approx((information, information))
    assert "too few" in model.notes[0]


def test_leaving_out_equals_removing_from_the_study(study):
    for one in leave_out(study, 1, "item", experts=1)[::7]:
        gone = [study.questions_by_name[name] for name in one.questions]
        gone += [expert for expert in study.experts if expert.code in one.experts]
        model = classical_model(changed(study, remove=gone), "item")
        assert (one.calibration, one.information) == pytest.approx((model.calibration, model.information))


@pytest.mark.parametrize("weights", ["equal", "global", "item"])
def test_the_exported_pool_is_the_one_that_was_scored(weights):
    questions = [Question(id=f"q{i}", name=f"q{i}", truth=10 + 3 * i) for i in range(4)]
    stated = [(8, 12, 20), (11, 13, 14), (5, 17, 30)]
    answers = [answer(q, f"e{i}", one, levels=LEVELS) for q in questions for i, one in enumerate(stated)]
    study = Study.of([*questions, *experts(3)[0], *answers])
    chances, information = np.array([0.05, 0.45, 0.45, 0.05]), []
    for question in questions:
        widths = np.diff([2.5, *decision_maker(study, question, weights, 0).distribution.ppf(LEVELS), 32.5])
        information.append(math.log(30) + chances @ np.log(chances / widths))
    assert np.mean(information) == pytest.approx(classical_model(study, weights, 0).information)


@pytest.mark.parametrize("scale", ["linear", "log"])
def test_the_pool_respects_hard_limits_and_keeps_the_quantiles(scale):
    question = Question(name="Share", lower=0, upper=100, scale=scale)
    pool = decision_maker(study_of(question, (1, 50, 99)), "Share", "equal").distribution
    assert pool.support()[0] >= 0 and pool.support()[1] <= 100
    assert build(pool.spec()).ppf(LEVELS) == pytest.approx([1, 50, 99])
    assert pool.ppf(0.275) == pytest.approx(25.5 if scale == "linear" else math.sqrt(50))
    on_limits = decision_maker(study_of(question, (0, 100, 100)), "Share", "equal").distribution
    assert on_limits.cdf([0, 100]) == pytest.approx([0, 1])


def test_weights_are_shared_among_those_who_answered(study):
    target = study.questions[15]
    fewer = changed(study, remove=[study.answer(target.id, "e0", 1)])
    combined = {one.id: one.combined for one in classical_model(study).experts[1:]}
    expected = {id: value / sum(combined.values()) for id, value in combined.items()}
    assert decision_maker(fewer, target, "global", 0).weights == pytest.approx(expected)
    nobody = [one.id for one in classical_model(study).experts if one.weight == 0]
    with pytest.raises(Refusal, match="None of the experts who have weight"):
        decision_maker(study, target, experts=nobody)


def test_user_weights(study):
    saved = changed(
        study, Scoring(weights="user"), UserWeight(expert="e0", weight=6), UserWeight(expert="e1", weight=0)
    )
    assert [one.weight for one in classical_model(saved).experts] == pytest.approx(
        np.array([6, 0, 1, 1, 1]) / 9
    )
    alone = classical_model(study, {"Panellist 2": 1})
    assert alone.information == pytest.approx(alone.experts[1].information)
    with pytest.raises(InputError, match="No expert is called “Nobody”"):
        classical_model(study, {"Nobody": 1})


def test_the_round_that_is_scored():
    question = Question(name="x", truth=50)
    study = changed(
        study_of(question, (10, 20, 40)), Round(number=2), answer(question, "e0", (40, 60, 70), 2, LEVELS)
    )
    assert classical_model(study).experts[0].hits == (0, 1, 0, 0)
    assert classical_model(changed(study, Scoring(round=1))).experts[0].hits == (0, 0, 0, 1)


def test_other_methods_and_levels_are_read_from_the_prior():
    question = Question(id="x", name="x", truth=25)
    study = study_of(
        question, (10, 20, 40), (5, 20, 50), Roulette(edges=(0, 20, 40, 60), chips=(2, 6, 2)), (1, 2, 3)
    )
    study = changed(study, answer(question, "e3", (18, 22, 30)))
    table = calibration_assessments(study)
    assert table.assessments.levels.tolist() == list(LEVELS)
    for column in (2, 3):
        prior = prior_of(question, study.answer("x", f"e{column}", 1))
        assert table.assessments.quantiles[0, column, [0, 2]] == pytest.approx(prior.ppf([0.05, 0.95]))
    assert table.assessments.quantiles[0, 3, 1] == 22
    assert "2 answers did not state" in table.notes[0]


def test_levels_that_everybody_stated_need_no_fit():
    question = Question(name="x", truth=25)
    five = [answer(question, f"e{i}", (1, 2, 3, 4, 5), levels=(0.05, 0.25, 0.5, 0.75, 0.95)) for i in (1, 2)]
    table = calibration_assessments(changed(study_of(question, *[(10, 20, 40)] * 3), *five))
    assert (table.assessments.quantiles[0].tolist(), table.notes) == (
        [[10, 20, 40], [1, 3, 5], [1, 3, 5]],
        (),
    )


def test_drafts_and_declined_answers_count_as_unanswered(study):
    first, second = study.questions[:2]
    gaps = answer(first, "e0", (5, None, 9), levels=LEVELS), Answer.blank(second, "e0").but(declined=True)
    model = classical_model(changed(study, *gaps))
    assert (model.experts[0].answered, model.fewest) == (8, 8)
    assert "Expert Alder answered only 8 of the 10" in model.notes[0]


def test_a_zero_on_a_log_scale_is_scored_linearly():
    model = classical_model(study_of(Question(name="x", lower=0, scale="log", truth=0), (1, 2, 4)))
    assert math.isfinite(model.information)
    assert "linear scale" in model.notes[-1]


def test_refusals():
    with pytest.raises(Refusal, match="no calibration questions"):
        classical_model(small_study())
    with pytest.raises(Refusal, match="only questions about one quantity"):
        decision_maker(small_study(), "Flood", "equal")
    with pytest.raises(Refusal, match="Nobody has answered"):
        decision_maker(small_study(answered=False), "Dose", "equal")


def test_cross_validation_finds_a_real_expert_and_no_gain_from_twins():
    random, records = np.random.default_rng(0), []
    for index in range(9):
        question = Question(id=f"q{index}", name=f"q{index}", truth=float(random.normal()))
        stated = [(-1.64, 0, 1.64), (20, 21, 22), (-32, -31, -30)]
        records += [
            question,
            *(answer(question, f"e{i}", one, levels=LEVELS) for i, one in enumerate(stated)),
        ]
    study = Study.of([*records, *experts(3)[0]])
    result = cross_validate(study)
    assert (result.splits, result.exhaustive) == (510, True)
    assert result.verdict.startswith("Weighting helped")
    alone = cross_validate(changed(study, remove=study.experts[1:]))
    assert (alone.ratio, alone.wins) == pytest.approx((1, 0.5))


def test_user_weights_in_the_order_of_the_experts(study):
    model = classical_model(study, np.array([3, 1, 0, 0, 0]))
    assert [one.weight for one in model.experts] == [0.75, 0.25, 0, 0, 0]
    with pytest.raises(InputError, match="each of the 5 experts"):
        classical_model(study, [1, 2])


def test_experts_whose_misses_mirror_each_other_pass_a_cutoff_together():
    """Without these questions, Topaz's two best experts have 0, 7, 5, 2 and 2, 7, 5, 0 values to a bin."""
    topaz = load(real_data("excalibur/Topaz.dtt"))
    unknown = (topaz.questions_by_name[name].but(truth=None) for name in ("AgeGeothermH2O", "CrustDiffs"))
    model = classical_model(changed(topaz, *unknown), "global", "best")
    assert {one.hits for one in model.experts if one.weight} == {(0, 7, 5, 2), (2, 7, 5, 0)}


def test_a_dropout_changes_nobody_elses_weight():
    study = load(DATA / "tables" / "dropout.csv")
    model = classical_model(study)
    without = classical_model(study.after(remove(study, study.experts[2])))
    assert [one.weight for one in model.experts] == [*(one.weight for one in without.experts), 0]
    assert (model.experts[0].weight > 0.99, model.fewest, model.experts[2].answered) == (True, 10, 1)
    assert f"{study.experts[2].code} answered fewer than half" in " ".join(model.notes)
    assert decision_maker(study, "Q0").weights[study.experts[2].id] == 0
    kept = classical_model(study.after(study.edit("", [Scoring(keep_dropouts=True)])))
    assert (kept.fewest, round(kept.experts[1].weight, 2)) == (1, 0.74)
