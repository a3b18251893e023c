import numpy as np
import pytest
from scipy import stats

import elicitor_gui as el
from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.exchange.formats import export
from elicitor_gui.stats.families import Beta
from elicitor_gui.stats.ordering import crossing
from elicitor_gui.study import editing
from elicitor_gui.study.checking import findings
from elicitor_gui.study.joint.draws import joint_draws
from elicitor_gui.study.joint.implied import derived_prior
from elicitor_gui.study.merging.merge import merge
from elicitor_gui.study.methods.count_quantiles import QuantilesOfCount
from elicitor_gui.study.pooling.expert_priors import set_weights
from elicitor_gui.study.records.order import Order
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.relation import Concordance
from elicitor_gui.study.rules import checked
from elicitor_gui.study.structure.beliefs import Beliefs
from elicitor_gui.study.structure.breaches import breaches_at, neighbours
from elicitor_gui.study.structure.orders import cap_tails, declare_order, members, orders
from elicitor_gui.study.templates import study_like
from elicitor_gui.study.workshop.answer_files import questionnaire
from tests.joint_studies import normal, ordered_study, put, with_formula
from tests.reference import cases, check
from tests.studies import answer

STUDY = ordered_study()


def declared(study, names, falls=True):
    return checked(study, declare_order(study, [study.questions_by_name[one] for one in names], falls))


def answering(study, expert="e0", **stated):
    return put(study, *(answer(study.questions_by_name[name], expert, one) for name, one in stated.items()))


def changed(study, name, **fields):
    return checked(study, editing.change_question(study, study.questions_by_name[name], **fields))


def capped(study):
    return checked(study, cap_tails(study, orders(study), True))


def drawn(study, expert="e0", **options):
    return joint_draws(study, 20_000, expert=expert, **options)


def listed(study):
    return ["".join(one.name for one in members(study, order)) for order in orders(study)]


def refused(study, expert="e0"):
    with pytest.raises(Refusal) as caught:
        drawn(study, expert)
    return caught.value


@cases("survival_order")
def test_reference_cases(case):
    def compute(earlier, later):
        found = crossing(*(Beta(one["a"], one["b"]) for one in (earlier, later)))
        return {"coherent": found.coherent, "first_level": found.levels[0], "last_level": found.levels[-1]}

    check(case, compute)


def test_draws_share_a_level_are_capped_and_keep_their_priors():
    # These cross 2.5 standard deviations up, past the last level that is tested.
    columns = drawn(answering(STUDY, B=normal(75, 20))).columns
    score = (columns["A"] - 100) / 10
    assert stats.kstest(score, "norm").pvalue > 0.01
    assert columns["B"] == pytest.approx(np.minimum(75 + 20 * score, columns["A"]), abs=1e-3)
    assert (columns["B"] == columns["A"]).any()
    assert (columns["C"] <= columns["B"]).all()
    assert abs(np.corrcoef(score, columns["X"])[0, 1]) < 0.03


def test_equal_answers_are_in_order():
    columns = drawn(answering(STUDY, B=normal(100, 10))).columns
    assert columns["A"] == pytest.approx(columns["B"])


def test_a_derived_quantity_follows_the_order():
    study = with_formula(STUDY, "A - B", "gap")
    prior = derived_prior(study, study.get(Question, "gap"), "e0").prior
    assert (prior.mean(), prior.std()) == pytest.approx((20, 2), rel=0.02)


@pytest.mark.parametrize(
    ("stated", "said"),
    [
        (
            normal(105, 10),
            "Move “B” down, or “A” up. The middle value is 105 mm for “B”, but 100 mm for “A”.",
        ),
        (
            normal(90, 16),
            "high end of “B” down, or that of “A” up. With a chance of 1 in 100, “B” passes 127",
        ),
        (normal(98, 2), "low end of “A” up, or that of “B” down. With a chance of 1 in 4, “A” falls to 93.3"),
    ],
)
def test_a_breach_says_what_to_move_from_either_side_and_gives_no_draws(stated, said):
    study = answering(STUDY, B=stated)
    beliefs = Beliefs(study, "e0")
    for question in study.questions[:2]:
        (found,) = breaches_at(beliefs, question, beliefs.prior(question))
        assert said in found.message
    assert refused(study).code == "out_of_order"
    assert list(drawn(study, only=[study.questions_by_name["X"]]).columns) == ["X"]


def test_tails_that_cross_by_default_can_be_capped_but_the_middle_cannot():
    study = answering(STUDY, A=(95, 100, 105), B=(75, 88, 102), C=None)
    study = answering(study, "e1", A=(90, 96, 102), B=(70, 84, 99), C=None)
    assert "tick “Cap the tails” under Elicit › Order" in str(refused(study, None))
    told = {one.code: one for one in findings(study)}
    assert told["out_of_order"].experts == ("e0", "e1")
    assert "Cap the tails" in told["priors_out_of_order"].detail
    draws = drawn(capped(study), None)
    held = np.mean(draws.columns["B"] == draws.columns["A"])
    assert (draws.columns["B"] <= draws.columns["A"]).all()
    (note,) = (one for one in draws.notes if one.code == "tails_capped")
    assert int(note.split("about ")[1].split("%")[0]) == pytest.approx(100 * held, abs=1.5)
    assert not any("out_of_order" in one.code for one in findings(capped(study)))
    assert refused(capped(answering(study, B=normal(105, 10)))).code == "out_of_order"


def test_weights_can_break_an_order_that_every_expert_keeps():
    study = answering(STUDY, "e1", A=normal(60, 10), B=normal(50, 10), C=normal(20, 10))
    assert len(drawn(study, None).columns) == 4
    study = checked(study, set_weights(study, study.questions_by_name["A"], {"e0": 1, "e1": 20}))
    assert "same weights" in str(refused(study, None))
    assert {one.code for one in findings(study) if "out_of_order" in one.code} == {"priors_out_of_order"}


def test_the_order_passes_through_an_unanswered_or_removed_question():
    b = STUDY.questions_by_name["B"]
    for study in (answering(STUDY, B=None), checked(STUDY, editing.remove(STUDY, b))):
        assert list(neighbours(Beliefs(study, "e0"), study.questions[0])) == ["C"]
        assert "“C” cannot be above “A”" in str(refused(answering(study, C=normal(120, 10))))


def test_a_quantity_in_two_orders_keeps_both():
    study = declared(answering(STUDY, X=normal(90, 4)), "BX", falls=False)
    columns = drawn(study).columns
    assert (columns["B"] <= np.minimum(columns["A"], columns["X"])).all()
    assert (columns["B"] == columns["X"]).any()


@pytest.mark.parametrize(
    ("fields", "names", "said"),
    [
        ({}, "CXA", "loop"),
        ({}, "CBA", "loop"),
        ({}, "AXA", "different quantities"),
        ({}, "A", "two or more"),
        ({}, ["A", "Gap"], "not one quantity"),
        ({"unit": "cm"}, "AX", "“A” is in mm, and “X” is in cm"),
        ({"lower": 0}, "AX", "“A” is never below “X”, so it needs a lower limit of at least 0 mm"),
    ],
)
def test_orders_that_cannot_hold_are_refused(fields, names, said):
    with pytest.raises(InputError, match=said):
        declared(changed(STUDY, "X", **fields), names)


def test_a_later_edit_or_merge_that_spoils_an_order_stops_the_draws():
    grouped = changed(changed(STUDY, "X", share_group="All"), "B", share_group="All")
    looped = merge(STUDY, {"other": put(STUDY, Order(questions=("c", "a")))}).result
    for study, said in ((changed(STUDY, "B", unit="cm"), "unit"), (grouped, "share"), (looped, "loop")):
        assert said in str(refused(study))
        assert [said in one.detail for one in findings(study) if one.code == "unsound_order"] == [True]


def test_concordances_hold_through_the_shared_level_or_are_noted():
    def agreement(*stated):
        study = put(STUDY, *(Concordance(first=a, second=b, expert="e0", stated=p) for a, b, p in stated))
        draws = drawn(study)
        same = (draws.columns["B"] > 80) == (draws.columns["X"] > 5)
        return pytest.approx(same.mean(), abs=0.015), [one.code for one in draws.notes].count(
            "concordance_in_order"
        )

    assert agreement(("b", "x", 0.8)) == (0.8, 0)
    assert agreement(("b", "x", 0.8), ("x", "c", 0.6)) == (0.7, 1)
    assert agreement(("a", "b", 0.3)) == (0.5, 1)


def test_the_order_travels(tmp_path):
    export(STUDY, "json", tmp_path / "study.json")
    twin = ordered_study(prefix="other")
    unordered = checked(twin, twin.edit("", remove=orders(twin)))
    copies = [
        el.load(tmp_path / "study.json"),
        study_like(STUDY),
        questionnaire(STUDY, STUDY.experts[0], 1),
        merge(unordered, {"file": STUDY}, prefer="ours").result,
        merge(twin, {"file": STUDY}, prefer="ours").result,
        declared(STUDY, "CBA", falls=False),
    ]
    assert [listed(one) for one in copies] == [["ABC"]] * len(copies)


def test_counts_stay_whole_and_survival_is_ordered_like_any_per_cent():
    counts = [Question(id=name, position=9, name=name, kind="count", unit="mm", lower=0) for name in "MN"]
    alive = Question(id="S", position=9, name="S", kind="survival", settings={"target_time": 60})
    study = put(STUDY, *counts, alive, Question(id="P", position=9, name="P", unit="%", lower=0, upper=100))
    with pytest.raises(InputError, match="“N” is a count"):
        declared(study, "XN")
    many, few = (QuantilesOfCount(probabilities=(0.25, 0.5, 0.75), values=x) for x in ((6, 9, 13), (1, 3, 5)))
    study = declared(declared(study, "MN"), "PS")
    study = answering(study, M=many, N=few, P=(50, 60, 70), S=(22, 30, 39))
    columns = drawn(study).columns
    assert (columns["N"] <= columns["M"]).all()
    assert (columns["N"] % 1 == 0).all()
    assert (columns["S"] <= columns["P"]).all()
