import pytest

from elicitor_gui.errors import InputError
from elicitor_gui.stats.families import Gamma
from elicitor_gui.study import editing, rules
from elicitor_gui.study.judging import answering
from elicitor_gui.study.judging.answers import prior_of, standing_answers, status
from elicitor_gui.study.judging.consistency import side_by_side
from elicitor_gui.study.judging.topic import Status
from elicitor_gui.study.levels import parse_levels, spell_levels
from elicitor_gui.study.methods.four_point import FourPoint
from elicitor_gui.study.records.expert import Expert
from elicitor_gui.study.records.judgement import Accepted
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.round import Round
from tests.studies import answer, small_study

STUDY = small_study()
DOSE = STUDY.questions[0]
GIVEN = STUDY.answer("dose", "e0", 1)


def test_revising_withdraws_the_approval():
    accepted = answering.accept(GIVEN, DOSE)
    revised = answering.respond(accepted, DOSE, GIVEN.response.but(values=(20, 31, 50)))
    assert (status(DOSE, accepted), status(DOSE, revised), revised.withdrawn) == (
        "accepted",
        "answered",
        True,
    )
    assert answering.explain(accepted, "Because").accepted == accepted.accepted


def test_an_accepted_prior_is_never_fitted_again():
    stored = GIVEN.but(accepted=Accepted(spec=Gamma(2, 0.5).spec(), version="0.0.1"))
    assert prior_of(DOSE, stored).parameters == {"shape": 2, "rate": 0.5}


@pytest.mark.parametrize("values", [(20, None, 50), (30, 20, 50), (-1, 30, 50)])
def test_unfinished_and_incoherent_answers_are_drafts(values):
    draft = answer(DOSE, "e0", values)
    assert (status(DOSE, draft), prior_of(DOSE, draft)) == (Status.DRAFT, None)
    with pytest.raises(InputError):
        answering.accept(draft, DOSE)


def test_another_method_or_a_decline_keeps_the_earlier_response():
    accepted = answering.accept(GIVEN, DOSE)
    second = answering.respond(accepted, DOSE, FourPoint(lowest=10, highest=70, best=30, confidence=0.8))
    declined = answering.decline(second)
    assert [one.response.method for one in declined.attempts] == ["quantiles", "four_point"]
    back = answering.restore(declined, 0)
    assert (back.response, back.accepted, back.declined) == (GIVEN.response, accepted.accepted, False)


def test_new_limits_mark_answers_for_review_and_do_not_reinterpret_them():
    narrowed = DOSE.but(upper=60)
    study = rules.checked(STUDY, STUDY.edit("Edit", [narrowed, answering.accept(GIVEN, DOSE)]))
    assert {status(narrowed, one) for one in study.answers_to("dose")} == {Status.REVIEW}
    assert standing_answers(study, narrowed) == []
    assert prior_of(narrowed, study.answer("dose", "e1", 1)).sf(60) > 0.1
    confirmed = rules.checked(study, editing.confirm_answers(study, narrowed)).answer("dose", "e0", 1)
    assert (confirmed.accepted, prior_of(narrowed, confirmed).sf(60)) == (None, 0)


def test_an_expert_stands_by_an_earlier_round_unless_they_decline():
    later = [
        answer(DOSE, "e0", (1, 2, 3), 2),
        answer(DOSE, "e1", (1, None, 3), 2),
        answer(DOSE, "e2", None, 2, declined=True),
    ]
    study = rules.checked(STUDY, STUDY.edit("Round", [Round(number=2), *later]))
    assert [(one.expert, one.round) for one in standing_answers(study, DOSE)] == [("e0", 2), ("e1", 1)]


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (Question(name="Dose"), "already called"),
        (Expert(code="Expert Alder"), "already has the code name"),
        (DOSE.but(parent="dose"), "conditional on"),
        (answer(DOSE, "nobody", (1, 2, 3)), "no longer in the study"),
        (answer(DOSE, "e0", (1, 2, 3), 2), "has not been opened"),
        (answer(DOSE, "e0", (1, 2, 3)), "is locked"),
    ],
)
def test_edits_that_break_a_rule_name_it(record, cause):
    study = STUDY.after(STUDY.edit("Lock", [Round(number=1, locked=True)]))
    with pytest.raises(InputError, match=cause):
        rules.checked(study, study.edit("Edit", [record]))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"name": " "}, "short name"),
        ({"upper": 0}, "must be below the upper"),
        ({"lower": -1, "scale": "log"}, "log scale"),
        ({"truth": -2}, "below the lower limit, 0 mg"),
        ({"upper": float("inf")}, "finite"),
    ],
)
def test_bad_questions_name_the_cause(fields, cause):
    with pytest.raises(InputError, match=cause):
        DOSE.but(**fields)


def test_too_many_experts_are_refused():
    with pytest.raises(InputError, match="at most 1,000 experts"):
        rules.checked(STUDY, STUDY.edit("Add", [Expert(code=str(n)) for n in range(998)]))


@pytest.mark.parametrize(
    ("text", "levels"),
    [
        ("5, 50, 95", (0.05, 0.5, 0.95)),
        ("95,50,5", (0.05, 0.5, 0.95)),
        ("2,5 %; 50 %; 97,5 %", (0.025, 0.5, 0.975)),
        ("0.1 0.5 0.9", (0.1, 0.5, 0.9)),
        ("0.5, 50, 99.5", (0.005, 0.5, 0.995)),
        ("1/3 1/2 2/3", (1 / 3, 0.5, 2 / 3)),
    ],
)
def test_levels_as_people_type_them(text, levels):
    assert parse_levels(text) == parse_levels(spell_levels(levels)) == levels


def test_two_answers_side_by_side():
    rows, verdict = side_by_side(Gamma(1, 1), Gamma(1, 0.5))
    # Medians are log 2 over the rate, and the distribution functions are furthest apart, by 1/4, at 2 log 2.
    assert rows[1] == ("Middle", "0.693", "1.39")
    assert "25 chances in 100" in verdict
