import csv
import io
import random

import numpy as np
import pytest
from scipy import stats

from elicitor_gui.errors import InputError, Refusal
from elicitor_gui.exchange.formats import export, render
from elicitor_gui.exchange.reading import load
from elicitor_gui.exchange.writers import Request
from elicitor_gui.study.editing import remove
from elicitor_gui.study.joint.draws import joint_draws
from elicitor_gui.study.joint.implied import derived_prior, violations
from elicitor_gui.study.judging.answers import problem
from elicitor_gui.study.judging.topic import Status
from elicitor_gui.study.merging.merge import merge
from elicitor_gui.study.methods.shares import ShareQuantiles, Shares
from elicitor_gui.study.pooling.combining import beliefs_of, study_prior
from elicitor_gui.study.records.expert import GROUP
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.relation import Concordance, Derivation, Reference, Relation, Scenario
from elicitor_gui.study.rules import checked
from elicitor_gui.study.structure import coherence, dependence
from elicitor_gui.study.structure.beliefs import Beliefs
from elicitor_gui.study.structure.derived import DerivedTopic
from elicitor_gui.study.structure.groups import share_group, share_groups
from elicitor_gui.study.structure.model import joint_model
from elicitor_gui.study.structure.references import path_ends, path_formula, read_formula, written
from elicitor_gui.study.study import Study
from tests.joint_studies import joint_study, normal, put, with_formula
from tests.reference import real_data
from tests.studies import answer

STUDY = joint_study()


def question(id, study=STUDY):
    return study.get(Question, id)


def implied(study, id="net", expert="e0"):
    return derived_prior(study, question(id, study), expert)


def approval(study):
    topic = DerivedTopic(study, question("net"))
    return topic.edit("Accept", topic.accepted(topic.held("e0", 1)))


def pair(study, *ids):
    return dependence.PairTopic(study, *map(question, ids))


def scenarios(id, *pairs):
    made = [Scenario(chance=c and Reference(question=c), value=Reference(question=v)) for c, v in pairs]
    return Derivation(question=id, scenarios=made)


def clashing():
    stated = {("a", "b"): 0.9, ("b", "c"): 0.9, ("a", "c"): 0.3}
    return put(
        STUDY, *(Concordance(first=a, second=b, expert="e0", stated=c) for (a, b), c in stated.items())
    )


@pytest.mark.parametrize(
    ("response", "message"),
    [
        (Shares(), "Still to finish: Forest, Farm and Town."),
        (Shares(estimates=(0.2, 0.3, 0.4), confidence=0.5), "The shares add up to 90%. Add 10%."),
        (Shares(estimates=(0.2, 0.3, 0.5)), "Say how sure"),
        (
            ShareQuantiles(values=[(0.1, 0.2, 0.3), (0.1, None, 0.3), (0.1, 0.2, 0.3)]),
            "Still to finish: Farm.",
        ),
        (ShareQuantiles(values=[(0.1, 0.2, 0.3), (0.1, 0.2, 0.3), (0.4, 0.3, 0.5)]), "at 30% above 40%"),
        (ShareQuantiles(values=[(0.2, 0.4, 0.3), (None,) * 3, (None,) * 3]), "at 30% above 40%"),
        (ShareQuantiles(values=[(0, 0.2, 0.3)] * 3), "above 0%"),
    ],
)
def test_unfinished_shares_are_drafts_that_say_what_to_do(response, message):
    assert message in problem(question("land"), response)
    assert response.describe(question("land"))


def test_medians_need_not_add_up_but_a_large_gap_is_pointed_out():
    response, land = ShareQuantiles(values=[(0.4, 0.5, 0.6)] * 3), question("land")
    assert response.prior(land).mean() == pytest.approx([1 / 3] * 3)
    assert "about 150%" in response.feedback(land, response.prior(land)).warnings[0]


@pytest.mark.parametrize("expert", ["e0", None])
def test_a_difference_of_dependent_normals_is_the_known_normal(expert):
    # A concordance of 2/3 is a correlation of 1/2, so the variance is 100 + 25 - 50.
    levels = [0.01, 0.25, 0.5, 0.75, 0.99]
    expected = stats.norm(40, 75**0.5).ppf(levels)
    assert implied(STUDY, expert=expert).prior.ppf(levels) == pytest.approx(expected, abs=0.4)


def test_a_derived_question_has_a_study_prior():
    assert study_prior(STUDY, question("net")).prior.mean() == pytest.approx(40, abs=0.2)


def test_scenarios_make_an_exact_mixture():
    expected = 0.3 * stats.norm(100, 10).cdf(90) + 0.7 * stats.norm(60, 5).cdf(90)
    assert implied(STUDY, "mix").prior.cdf(90) == pytest.approx(expected)


def test_scenario_chances_must_add_up():
    study = put(STUDY, scenarios("mix", ("wet", "a"), ("flood", "b")))
    with pytest.raises(Refusal, match="add up to 50%"):
        implied(study, "mix")


def test_mixtures_over_the_same_scenarios_agree_in_each_draw():
    study = put(
        STUDY,
        scenarios("mix", ("small", "a"), ("large", "c")),
        scenarios("net", ("large", "c"), ("small", "b")),
    )
    drawn = joint_draws(study).columns
    small = drawn["Either flow"] == drawn["Inflow"]
    assert np.array_equal(small, drawn["Net flow"] == drawn["Outflow rate"])
    assert drawn["Small breach"][small].mean() > drawn["Small breach"][~small].mean() + 5


def test_a_formula_over_a_mixture_keeps_its_gap():
    prior = implied(with_formula(STUDY, "[Either flow] * 2")).prior
    assert prior.cdf([145, 155]) == pytest.approx([0.697, 0.704], abs=0.008)


def test_a_path_through_the_event_tree_multiplies_its_chances():
    assert [end.id for end in path_ends(STUDY)] == ["flood", "small", "large"]
    study = put(STUDY, question("net").but(unit="%"))
    text = path_formula(study, question("net", study), question("large"))
    assert text == "100 * [Wet year] * [Flood] * ([Large breach] / 100)"
    share = share_group(Beliefs(study, "e0"), "Breach").after[1].mean()
    assert implied(with_formula(study, text)).prior.mean() == pytest.approx(0.3 * 0.2 * share, 0.01)


def test_a_formula_and_its_approval_survive_renaming_but_not_a_new_answer():
    study = checked(STUDY, approval(STUDY))
    study = put(study, question("a").but(name="In [m³] x1"))
    text = written(study, study.get(Derivation, "net"))
    assert text == "[In [m³]] x1] - [Outflow rate]"
    assert read_formula(study, question("net"), text) == STUDY.get(Derivation, "net")
    assert DerivedTopic(study, question("net")).status_of("e0", 1) is Status.ACCEPTED
    study = put(study, answer(question("a"), "e0", normal(101, 10)))
    assert DerivedTopic(study, question("net")).status_of("e0", 1) is Status.REVIEW


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[Net flow] + 1", "from itself"),
        ("Outflow rate", "square brackets"),
        ("Land * 2", r"such as \[Land: Forest\]"),
        ("[Inflow", "no partner"),
        ("x0", "No question is called"),
        ("2 + 2", "at least one question"),
        ("log([Inflow] - 100)", "no value in 50%"),
        ("Inflow " * 5000, "characters long"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_formula_names_its_fault(text, cause):
    with pytest.raises(InputError, match=cause):
        implied(with_formula(STUDY, text))


def test_generated_formulas_give_only_our_own_errors():
    rng = random.Random(2)
    pieces = [
        *"[]()+-*/^,. 2e×é\n",
        "]]",
        "Inflow",
        "[Land: Farm]",
        "[Net flow]",
        "log(",
        "x0",
        "min",
        "Land",
    ]
    read = 0
    for _ in range(3000):
        try:
            derivation = read_formula(
                STUDY, question("net"), "".join(rng.choices(pieces, k=rng.randint(1, 6)))
            )
        except InputError:
            continue
        read += 1
        assert read_formula(STUDY, question("net"), written(STUDY, derivation)).inputs == derivation.inputs
    assert read > 50


def test_a_loop_is_refused_and_one_that_arrives_in_a_file_gives_a_reason():
    study = with_formula(STUDY, "[Either flow] + 1")
    loop = scenarios("mix", ("wet", "net"), (None, "b"))
    with pytest.raises(InputError, match="from itself"):
        put(study, loop)
    assert "from itself" in joint_model(beliefs_of(Study.of([*study.records(), loop]))).missing["net"]


def test_a_result_beyond_a_hard_limit_is_refused():
    with pytest.raises(Refusal, match="above its upper limit, 40 m³/s, in 50%"):
        implied(put(STUDY, question("net").but(upper=40)))


def test_removing_an_input_leaves_the_formula_with_a_reason():
    study = checked(STUDY, remove(STUDY, question("a")))
    assert not study.all(Concordance)
    assert any("“Net flow” is left out. It uses a removed" in note for note in joint_draws(study, 5).notes)


def test_clashing_concordances_wait_for_approval_and_keep_what_was_stated():
    study = clashing()
    record = pair(study, "c", "a").held("e0", 1)
    with pytest.raises(InputError, match="between 81% and 99%"):
        pair(study, "c", "a").accepted(record)
    assert dependence.concordances(beliefs_of(study)) == {}
    study = checked(study, dependence.approve_suggestions(study, "e0", 1))
    assert (study.current(record).stated, pair(study, "c", "a").problem(study.current(record))) == (0.3, "")
    assert dependence.concordances(beliefs_of(study))["a", "c"] == pytest.approx(0.467, abs=0.01)


def test_the_study_takes_the_consensus_or_else_the_mean():
    study = put(STUDY, Concordance(first="b", second="a", expert="e1", stated=0.9))
    assert dependence.concordances(beliefs_of(study)) == {("a", "b"): pytest.approx((2 / 3 + 0.9) / 2)}
    study = put(study, Concordance(first="a", second="b", expert=GROUP, stated=0.2))
    assert dependence.concordances(beliefs_of(study)) == {("a", "b"): 0.2}


def test_a_violation_names_the_bound():
    study = checked(STUDY, coherence.relate(STUDY, "implies", ["flood", "wet"]))
    assert violations(study, "e0") == violations(study, "e1") == []
    (found,) = coherence.violations_at(Beliefs(study, "e0"), question("flood"), probability=0.45)
    assert found.message.endswith("With “Wet year” at 30%, “Flood” must be at most 30%, not 45%.")


def test_relations_that_share_an_event_are_checked_together():
    a, b, c = events = [Question(name=name, kind="event", position=at) for at, name in enumerate("ABC")]
    ties = [Relation(link="implies", events=pair) for pair in ((a.id, b.id), (b.id, c.id))]
    study = Study.of([*events, *ties, *STUDY.experts, answer(a, "e0", 0.4), answer(c, "e0", 0.3)])
    (found,) = violations(study, "e0")
    assert (len(found.relations), found.bound) == (2, "With “A” at 40%, “C” must be at least 40%, not 30%.")
    assert coherence.violations_at(Beliefs(study, "e0"), a, probability=0.35)[0].high == pytest.approx(0.3)
    assert coherence.violations_at(Beliefs(study, "e0"), a, probability=0.3) == []


def exported(study, **request):
    header, *rows = csv.reader(io.StringIO(render(study, "draws", request=Request(**request)).data.decode()))
    return dict(zip(header, np.array(rows, dtype=float).T, strict=True))


def test_exported_draws_are_joint():
    drawn = exported(STUDY, draws=5000)
    assert drawn["Net flow"] == pytest.approx(drawn["Inflow"] - drawn["Outflow rate"])
    assert drawn["Small breach"] + drawn["Large breach"] == pytest.approx(np.full(5000, 100))
    assert drawn["Land: Forest"] + drawn["Land: Farm"] + drawn["Land: Town"] == pytest.approx(1)
    assert np.corrcoef(drawn["Inflow"], drawn["Outflow rate"])[0, 1] == pytest.approx(0.5, abs=0.04)
    assert np.mean(drawn["Either flow"] == drawn["Inflow"]) == pytest.approx(0.3, abs=0.03)
    assert list(exported(STUDY, questions=("Net flow",))) == ["Net flow"]


def test_draws_depend_only_on_the_study_and_the_seed(tmp_path):
    export(STUDY, "json", tmp_path / "study.json")
    first = render(STUDY, "draws").data
    assert render(load(tmp_path / "study.json"), "draws").data == first
    assert render(STUDY, "draws", request=Request(seed=1)).data != first


@pytest.mark.parametrize("request_", [Request(draws=0), Request(draws=10**9), Request(seed=-1)])
def test_an_impossible_request_for_draws_is_refused(request_):
    with pytest.raises(InputError, match="must be"):
        render(STUDY, "draws", request=request_)


def test_the_paths_of_cotopaxis_next_eruption_make_a_whole():
    study = load(real_data("cotopaxi"))
    assert [len(members) for members in share_groups(study).values()] == [2, 3, 5]
    total = Question(id="total", position=99, name="Total", kind="derived", unit="%")
    study = put(study, total)
    text = " + ".join(path_formula(study, total, end) for end in path_ends(study) if end.share_group)
    assert derived_prior(with_formula(study, text, "total"), total).prior.support() == pytest.approx(
        (100, 100)
    )


def test_ties_follow_their_questions_into_a_study_that_knows_them_by_name():
    study = checked(STUDY, approval(STUDY))
    ours = Study.of(one.but(id=f"our {one.id}", parent=None) for one in reversed(STUDY.questions))
    merged = merge(ours, {"theirs": study}, prefer="theirs").result
    assert written(merged, merged.get(Derivation, "our net")) == "[Inflow] - [Outflow rate]"
    assert dependence.concordances(beliefs_of(merged)) == {("our a", "our b"): 2 / 3}
    assert DerivedTopic(merged, question("our net", merged)).standing("e0")
