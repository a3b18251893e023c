import json

import numpy as np
import pytest
from scipy import stats

import elicitor_gui as el
from elicitor_gui.cli.main import main
from elicitor_gui.errors import InputError
from elicitor_gui.exchange.formats import export
from elicitor_gui.study import editing
from elicitor_gui.study.decide.choices import choices, read_choice, save_choice
from elicitor_gui.study.decide.inputs import rank_inputs, rankable, value_of_learning
from elicitor_gui.study.merging.merge import merge
from elicitor_gui.study.rules import checked
from elicitor_gui.study.study import Study
from elicitor_gui.study.templates import study_like
from elicitor_gui.study.workshop.answer_files import questionnaire
from tests.joint_studies import joint_study, normal, ordered_study, put, with_formula
from tests.reference import real_data
from tests.studies import answer

BARE = joint_study()
STUDY = checked(
    BARE, save_choice(BARE, read_choice(BARE, "Dam", {"Leave": 40, "Raise": "[Net flow]"}, "m³/s"))
)
# Inflow has sd 10 and Outflow rate sd 5, with correlation 1/2. Their difference has variance 75.
GAIN_PER_SD = stats.norm.pdf(0)


def test_dependent_inputs_are_ranked_for_the_study_or_an_expert():
    found = rank_inputs(STUDY, "Net flow", pairs=True)
    assert found.first_order == pytest.approx({"Inflow": 0.75, "Outflow rate": 0}, abs=0.01)
    assert found.pairs == pytest.approx({("Inflow", "Outflow rate"): 1}, abs=0.01)
    named = STUDY.questions_by_name
    study = put(
        STUDY, answer(named["Inflow"], "e1", normal(0, 1)), answer(named["Outflow rate"], "e1", normal(0, 2))
    )
    for name in ("e1", "Panellist 2", study.label("e1")):
        own = rank_inputs(study, "Net flow", expert=name).first_order
        assert list(own.items()) == [
            ("Outflow rate", pytest.approx(0.8, abs=0.01)),
            ("Inflow", pytest.approx(0.2, abs=0.01)),
        ]


def test_the_scenario_drawn_is_an_input_and_an_events_chance_is_not():
    between, within = 0.3 * 0.7 * 40**2, 0.3 * 100 + 0.7 * 25
    found = rank_inputs(STUDY, "Either flow")
    parts = {
        "Whether Wet year": between,
        "Inflow": (3 + 0.7 * 2.5) ** 2,
        "Outflow rate": (3.5 + 0.3 * 5) ** 2,
    }
    assert found.first_order == pytest.approx({x: v / (between + within) for x, v in parts.items()}, abs=0.01)
    found = rank_inputs(with_formula(STUDY, "[Wet year] * Inflow"), "Net flow")
    assert (list(found.first_order), [one.code for one in found.notes]) == (["Inflow"], ["event_as_chance"])


def test_inputs_are_found_through_other_derived_questions_and_no_further():
    study = with_formula(STUDY, "[Either flow] + [Land: Farm] + [Small breach]")
    assert set(rank_inputs(study, "Net flow").first_order) == {
        *("Whether Wet year", "Inflow", "Outflow rate", "Land: Farm", "Small breach")
    }
    ordered = rank_inputs(with_formula(ordered_study(), "A - B", "gap"), "Gap")
    assert [one.code for one in ordered.notes if one.warns][-1] == "shared_level"
    assert ordered.first_order == pytest.approx({"A": 1, "B": 1}, abs=1e-3)


def test_a_choice_saved_or_given_as_formulas():
    found = value_of_learning(STUDY, "Dam")
    assert found.evpi == pytest.approx(np.sqrt(75) * GAIN_PER_SD, rel=0.02)
    assert found.evppi["Inflow"] == pytest.approx(7.5 * GAIN_PER_SD, rel=0.02)
    assert found.too_small == {"Outflow rate"}
    assert value_of_learning(STUDY, {"Leave": 45, "Raise": "Inflow - [Outflow rate]"}).best_option == "Leave"


@pytest.mark.parametrize(
    ("said", "call"),
    [
        ("No question is called “Rain”", lambda: rank_inputs(STUDY, "Rain")),
        ("asked directly", lambda: rank_inputs(STUDY, "Inflow")),
        ("“Inflow” has no answer yet", lambda: rank_inputs(STUDY, "Net flow", expert="e1")),
        ("No expert", lambda: rank_inputs(STUDY, "Net flow", expert="Nobody")),
        ("Nothing in it is uncertain", lambda: rank_inputs(STUDY, "Flood")),
        ("Try “Dam”", lambda: value_of_learning(STUDY, "Weir")),
        ("at least two options", lambda: value_of_learning(STUDY, {"Only": "Inflow"})),
        ("In “B”: No question", lambda: value_of_learning(STUDY, {"A": 0, "B": "Rain"})),
        ("Write a formula for the value of “B”", lambda: value_of_learning(STUDY, {"A": 0, "B": ""})),
        ("“B” has no value in 50%", lambda: value_of_learning(STUDY, {"A": 0, "B": "log(Inflow - 100)"})),
        ("already called “Dam”", lambda: save_choice(STUDY, read_choice(STUDY, "Dam", {}))),
    ],
)
def test_refusals_name_their_cause(said, call):
    with pytest.raises(InputError, match=said):
        call()


def test_a_choice_travels_outlives_its_questions_and_is_kept_from_experts(tmp_path):
    export(STUDY, "json", tmp_path / "study.json")
    assert choices(el.load(tmp_path / "study.json")) == choices(study_like(STUDY)) == choices(STUDY)
    assert not choices(questionnaire(STUDY, STUDY.experts[0], 1))
    ours = Study.of(one.but(id=f"our {one.id}", parent=None) for one in STUDY.questions)
    merged = merge(ours, {"theirs": STUDY}, prefer="theirs").result
    assert choices(merged)[0].options[1].inputs[0].question == "our net"
    with pytest.raises(InputError, match="“Raise” uses a question that was removed"):
        value_of_learning(checked(STUDY, editing.remove(STUDY, STUDY.questions_by_name["Net flow"])), "Dam")


def test_the_command(tmp_path, capsys):
    export(STUDY, "json", path := tmp_path / "study.json")

    def printed(*words, status=0):
        assert main(["sensitivity", str(path), *words]) == status
        return "".join(capsys.readouterr())

    assert "Inflow        75%" in printed("--question", "Net flow")
    document = json.loads(printed("--question", "Net flow", "--pairs", "--json"))
    assert document["pairs"] == [{"inputs": ["Inflow", "Outflow rate"], "share": pytest.approx(1, abs=0.01)}]
    assert "Outflow rate  too small to tell" in printed("--choice", "Dam")
    document = json.loads(printed("--option", "Leave=45", "--option", "[Net flow]", "--json"))
    assert document["means"] == pytest.approx({"Leave": 45, "[Net flow]": 40}, abs=0.1)
    assert "two options" in printed("--option", "Inflow", status=2)


def test_each_path_of_cotopaxis_tree_is_ranked_by_its_own_branches():
    study = el.load(real_data("cotopaxi"))
    end = next(one for one in rankable(study) if one.share_group)
    found = rank_inputs(study, end.name).first_order
    assert end.name in found
    assert 0.5 < sum(found.values()) <= 1
