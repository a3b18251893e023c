"""The limits that questions start with, and what stands when they change."""

import pytest

import elicitor_gui as el
from elicitor_gui.cli.main import main
from elicitor_gui.study import editing
from elicitor_gui.study.judging.answering import accept
from elicitor_gui.study.judging.answers import status
from elicitor_gui.study.judging.topic import Status
from elicitor_gui.study.levels import QUARTILES
from elicitor_gui.study.methods.equivalent_sample import EquivalentSample
from elicitor_gui.study.methods.quantiles import Quantiles
from elicitor_gui.study.methods.roulette import Roulette
from elicitor_gui.study.pooling.choosing import choose
from elicitor_gui.study.pooling.consensus import Stance, sign, signatures
from elicitor_gui.study.records.decision import Recipe
from elicitor_gui.study.records.expert import GROUP
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.round import Round
from elicitor_gui.study.rules import checked
from elicitor_gui.study.study import Study
from tests.studies import answer, experts

FREE = Question(id="q", name="Q")
TABLE = """expert,question,25%,50%,75%,unit
Ann,Cured,5,15,40,%
Bob,Cured,60,85,95,%
Ann,Growth,-2,1,3,%
Ann,Mass,1,3,9,kg
Ann,Change,-1,3,9,kg
"""


def study_of(*records):
    return Study.of([*experts(1)[0], *records])


def changed(study, **fields):
    return checked(study, editing.change_question(study, study.questions[0], **fields))


def limits(study):
    return {one.name: (one.lower, one.upper) for one in study.questions}


@pytest.mark.parametrize(
    ("before", "unit", "expected"),
    [
        ({}, "%", (0, 100)),
        ({"lower": 0}, "% of patients", (0, 100)),
        ({"can_be_negative": True}, "%", (None, None)),
        ({"upper": 5}, "%", (None, 5)),
        ({"truth": 140}, "%", (None, None)),
        ({"unit": "%"}, "per cent", (None, None)),
        ({"unit": "%", "lower": 0, "upper": 100}, "kg", (0, None)),
    ],
)
def test_writing_a_per_cent_question(before, unit, expected):
    assert limits(changed(study_of(FREE.but(**before)), unit=unit))["Q"] == expected


@pytest.mark.parametrize(
    ("response", "state"),
    [
        ((1, 2, 4), Status.ANSWERED),
        ((0, 2, 4), Status.ANSWERED),
        ((-1, 2, 4), Status.REVIEW),
        (Quantiles(probabilities=QUARTILES, values=(1, 2, 4), plausible_lower=-1), Status.REVIEW),
        (Roulette(edges=(-1, 0, 1, 2), chips=(0, 3, 2)), Status.ANSWERED),
        (Roulette(edges=(-1, 0, 1, 2), chips=(1, 3, 2)), Status.REVIEW),
    ],
)
def test_a_limit_keeps_the_answers_that_do_not_break_it_even_in_a_locked_round(response, state):
    study = changed(study_of(FREE, answer(FREE, "e0", response), Round(number=1, locked=True)), lower=0)
    assert status(study.questions[0], study.answers[0]) is state
    assert state is Status.REVIEW or el.study_prior(study, study.questions[0]).prior.cdf(0) == 0


def test_a_proportion_is_never_stretched_to_another_whole():
    share = FREE.but(lower=0, upper=1)
    study = changed(study_of(share, answer(share, "e0", EquivalentSample(estimate=0.2, size=10))), upper=100)
    assert status(study.questions[0], study.answers[0]) is Status.REVIEW


@pytest.mark.parametrize(("values", "stands"), [((99, 100, 101), True), ((1, 2, 3), False)])
@pytest.mark.filterwarnings("ignore::elicitor_gui.ElicitorWarning")
def test_what_was_approved_stands_unless_it_passes_the_limit(values, stands):
    study = study_of(FREE, accept(answer(FREE, GROUP, values), FREE))
    study = study.after(sign(study, FREE, ["e0"], True))
    study = changed(study.after(choose(study, FREE, Recipe(source="consensus"))), lower=0)
    question = study.questions[0]
    assert status(question, study.answers[0]) is (Status.ACCEPTED if stands else Status.ANSWERED)
    assert el.study_prior(study, question).chosen == stands
    assert signatures(study, question)[0].stance is (Stance.AGREES if stands else Stance.LAPSED)


def test_an_import_limits_per_cent_says_how_to_undo_it_and_offers_zero(tmp_path, capsys):
    table, project, other = (tmp_path / name for name in ("answers.csv", "a.elicit", "b.elicit"))
    table.write_text(TABLE)
    assert main(["import", str(table), "--into", str(project)]) == 0
    said = capsys.readouterr().out
    assert "0 and 100: “Cured”. For a change" in said
    assert "--no-per-cent-limits" in said
    assert "can be: “Mass”. If that is impossible" in said
    study, none = el.load(project), (None, None)
    assert limits(study) == {"Cured": (0, 100), "Growth": none, "Mass": none, "Change": none}
    draws = el.joint_draws(study).columns["Cured"]
    assert 0 <= draws.min() < draws.max() <= 100
    cleared = changed(study, lower=None, upper=None)
    assert [status(cleared.questions[0], one) for one in cleared.answers[:2]] == [Status.ANSWERED] * 2

    options = ["--no-per-cent-limits", "--non-negative"]
    assert main(["import", str(table), "--into", str(other), *options]) == 0
    assert limits(el.load(other)) == {"Cured": none, "Growth": none, "Mass": (0, None), "Change": none}
    assert main(["import", str(table), "--into", str(other)]) == 0
    assert limits(el.load(other))["Cured"] == none


def test_every_file_of_an_import_has_its_say(tmp_path):
    (tmp_path / "a.csv").write_text("question,unit\nRise,%\nFall,%")
    (tmp_path / "b.csv").write_text("expert,question,25%,50%,75%\nAnn,Rise,50,90,120\nAnn,Fall,5,9,12")
    with pytest.warns(el.ElicitorWarning, match="0 and 100: “Fall”"):
        study = el.load(tmp_path)
    assert limits(study) == {"Rise": (None, None), "Fall": (0, 100)}
    assert {status(one, study.answers_to(one.id)[0]) for one in study.questions} == {Status.ANSWERED}


@pytest.mark.parametrize("format", ["csv", "json"])
def test_our_own_export_comes_back_without_limits_that_were_cleared(format, tmp_path):
    growth = FREE.but(unit="%")
    el.export(study_of(growth, answer(growth, "e0", (1, 2, 4))), format, path := tmp_path / f"own.{format}")
    assert limits(el.load(path)) == {"Q": (None, None)}
