from importlib.resources import files

import numpy as np
import pytest
from scipy import stats

import elicitor_gui as el
from elicitor_gui.study.kinds import KINDS
from elicitor_gui.study.methods import METHODS

pytestmark = pytest.mark.filterwarnings("ignore::elicitor_gui.ElicitorWarning")


def prior(project, name):
    """As another program would find it on disk."""
    return el.study_prior(el.load(project.path), name).prior


def test_each_call_is_one_edit_on_disk_that_undo_takes_back(project):
    edits = len(project.study.history)
    project.answer("Dose", "Cho", {0.95: 90, 0.05: 10, 0.5: 35}, rationale="Two trials", accept=True)
    saved = el.load(project.path)
    assert len(saved.history) == edits + 1
    answer = saved.answer("Dose", "Cho")
    assert (answer.response.values, answer.rationale) == ((10, 35, 90), "Two trials")
    assert answer.accepted
    assert el.Project.open(project.path).undo().startswith("Answer “Dose”")
    assert project.study.answer("Dose", "Cho") is None
    project.redo()
    assert len(project.study.answers_to("Dose")) == 3


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda p: p.answer("dose", "Ada", [1, 2, 3]), "Did you mean “Dose”"),
        (lambda p: p.answer("Dose", "Adda", [1, 2, 3]), "Did you mean “Ada”"),
        (lambda p: p.answer("Dose", "Ada", [1, 2]), "2 values for 3 levels"),
        (lambda p: p.answer("Dose", "Ada", [1, 2, 3], method="three_point"), "is given as"),
        (lambda p: p.answer("Dose", "Ada", [1, 2, 3], round=2), "no round 2"),
        (lambda p: p.answer_all({"Dose": {"Cho": [1, 2, 3], "Ada": [3, 2, 1]}}), "“Dose”, Ada"),
        (lambda p: p.add_question("Rate", units="mg"), "Did you mean “unit”"),
        (lambda p: p.add_question("Rate", kind="survivle"), "Did you mean “survival”"),
        (lambda p: p.add_question("Rate", target_time=60), "No field of this kind"),
        (lambda p: p.add_question("Dose"), "already called"),
        (lambda p: p.add_formula("Twice", "2 * Dos"), "No question is called “Dos”"),
        (lambda p: p.choose("liner"), "Did you mean “linear”"),
        (lambda p: p.choose("linear", family="gama"), "Did you mean “gamma”"),
        (lambda p: p.choose("consensus"), "not given its answer"),
        (lambda p: p.enter_prior("Dose", "normal(-50, 1)", "A paper"), "beyond the limits"),
        (lambda p: p.enter_prior("Dose", "gamma(3)", "A paper"), "Still to give: rate"),
        (lambda p: p.enter_prior("Dose", "gamma(3, 0,5)", "A paper"), "decimals with a point"),
        (lambda p: p.enter_prior("Dose", el.Gamma(3, 1), " "), "comes from"),
        (lambda p: p.study.answers_to("OR"), "No question is called “OR”"),
        (lambda p: el.study_prior(p, "Rate"), "No question is called “Rate”"),
        (lambda p: el.joint_draws(p, expert="Nobody"), "No expert is called “Nobody”"),
        (lambda p: el.study_prior("study.elicit", "Dose"), "`load` reads one"),
    ],
)
def test_a_mistake_names_its_cause_and_changes_nothing(project, mistake, message):
    before = project.study.history
    with pytest.raises(el.InputError, match=message):
        mistake(project)
    assert len(el.load(project.path).history) == len(before)


@pytest.mark.parametrize("kind", [name for name, one in KINDS.items() if one.asked])
def test_every_kind_takes_its_settings_as_keywords(project, kind):
    question = project.add_question("New", kind=kind, **KINDS[kind].example)
    assert question.settings == KINDS[kind].settings.model_validate(dict(KINDS[kind].example))


@pytest.mark.parametrize("name", METHODS)
def test_every_way_of_asking_takes_its_entries_as_keywords(project, name):
    way = METHODS[name]
    kind = next(key for key, one in KINDS.items() if one.asked and one.about == way.gives)
    fields = {"kind": kind, **KINDS[kind].example, **way.example.question}
    set_up = dict(dict(fields.pop("set_up", {})).get(name, {}))
    fields |= fields.pop("settings", {})
    project.add_question("New", **fields)
    project.ask_by("New", name, **set_up)
    question = project.study.question("New")
    wanted = way.from_values(question, way.example.values(question))
    assert project.answer("New", "Ada", **wanted.model_dump(), accept=True).response == wanted


def test_short_answers_for_events_counts_lumps_and_shares(project):
    project.add_question("Flood", kind="event")
    project.add_question("Cases", kind="count")
    project.add_question("Loss", lower=0, lump="zero")
    project.add_question("Cause", kind="shares", categories=["Wind", "Rain"])
    assert project.add_question("Cured", unit="%").upper == 100
    project.answer("Flood", "Ada", 0.2)
    project.answer("Cases", "Ada", np.array([2, 4, 7]))
    project.answer("Loss", "Ada", [2, 4, 7], lump_chance=0.3)
    project.answer("Cause", "Ada", [[0.2, 0.25, 0.3], [0.7, 0.75, 0.8]])
    assert prior(project, "Flood").mean() == 0.2
    assert prior(project, "Cases").median() == 4
    assert prior(project, "Loss").cdf(0) == pytest.approx(0.3)
    assert prior(project, "Cause").marginals()["Wind"].median() == pytest.approx(0.25, abs=0.01)


def test_weights_by_name_reach_the_chosen_pool(project):
    project.add_question("Flood", kind="event")
    project.answer_all({"Flood": {"Ada": 0.1, "Ben": 0.5, "Cho": 0.9}})
    project.set_weights({"Ada": 3, project.study.expert("Ben").code: 1})
    assert list(project.choose("linear")) == ["Dose", "Flood"]
    assert prior(project, "Flood").mean() == pytest.approx(0.2)
    project.set_weights({"Cho": 1}, "Flood")
    project.choose_again()
    assert prior(project, "Flood").mean() == pytest.approx(0.9)
    project.choose("log", "Dose", family="gamma")
    assert prior(project, "Dose").family == "gamma"
    assert el.decision_maker(project, "Dose", {"Ada": 3, "Ben": 1}).weights["Ada"] == pytest.approx(0.75)


def test_rounds_and_a_consensus_that_a_choice_for_all_leaves_alone(project):
    assert project.open_round() == 2
    with pytest.raises(el.InputError, match="locked"):
        project.answer("Dose", "Cho", [1, 2, 3], round=1)
    project.keep_answers("Ada")
    project.keep_answers("Ben", "Dose")
    project.decline("Dose", "Cho")
    project.reveal_round()
    project.answer("Dose", "Consensus", [22, 33, 50])
    project.sign_off("Dose", "Ben", agrees=False, comment="Too low")
    project.conclude("Dose")
    assert "Signed off by 2 of 3" in el.study_prior(project, "Dose").how
    with pytest.raises(el.InputError, match="consensus stands"):
        project.choose("linear")
    assert project.choose("linear", "Dose")["Dose"].source == "Linear pool"


def test_withdrawal_and_erasure(project):
    project.withdraw_expert("Ben", answers_stay=False, on="2024-05-01")
    assert len(project.study.answers_to("Dose")) == 1
    with pytest.raises(el.InputError, match="withdrew"):
        project.answer("Dose", "Ben", [1, 2, 3])
    project.rename_expert("Ben", "Benedikta")
    project.remove_expert("Benedikta")
    assert b"Benedikta" in project.path.read_bytes()
    project.erase_expert("Benedikta")
    assert b"Benedikta" not in project.path.read_bytes()


def test_formulas_paths_scenarios_and_dependence(project):
    project.add_question("Rain", kind="event")
    project.add_question("Flood", kind="event", parent="Rain")
    project.add_question("Cost", lower=0)
    project.answer_all({"Rain": {"Ada": 0.5}, "Flood": {"Ada": 0.2}, "Cost": {"Ada": [200, 300, 500]}})
    project.add_path("Both", "Flood")
    assert prior(project, "Both").mean() == pytest.approx(0.1)
    project.add_formula("Twice", "3 * Cost")
    project.add_formula("Twice", "2 * Cost", unit="euros")
    assert prior(project, "Twice").median() == pytest.approx(2 * prior(project, "Cost").median(), rel=0.01)
    project.add_scenarios("Either", {"Rain": "Cost"}, otherwise="Dose")
    assert prior(project, "Either").cdf(100) == pytest.approx(0.5, abs=0.05)
    project.set_concordance("Cost", "Dose", "Ada", 0.8)
    draws = el.joint_draws(project, expert="Ada", only=["Dose", "Cost"]).columns
    assert np.mean((draws["Dose"] > 30) == (draws["Cost"] > 300)) == pytest.approx(0.8, abs=0.03)
    project.save_choice("Build", {"Yes": "400 - Cost", "No": 1000})
    project.save_choice("Build", {"Yes": "1000 - Cost", "No": 0})
    assert el.value_of_learning(project, "Build").best_option == "Yes"


def test_a_named_prior_is_exact_and_carries_its_source(project, tmp_path):
    project.add_question("Cured", unit="%")
    project.enter_prior("Cured", "Beta(alpha 2, beta=6)", "Smith (2020)")
    project.enter_prior("Dose", stats.gamma(3, scale=10), "Jones (2019)")
    assert prior(project, "Cured").mean() == pytest.approx(25)
    assert prior(project, "Dose").parameters == {"shape": 3, "rate": 0.1}
    assert "Jones (2019)" in el.write_study(project, "jags")
    assert "Smith (2020)" in el.write_report(project, tmp_path / "report.html").read_text("utf-8")
    assert "Jones (2019)" in el.to_frame(project, "priors")["source"][0]


EDITS = [
    lambda p: p.change_study(title="Dosing", spacing="log_odds"),
    lambda p: p.set_language("fr", "Ada"),
    lambda p: p.translate("fr", "Dose", wording="Quelle dose ?"),
    lambda p: p.translate("fr", title="Dosage"),
    lambda p: p.set_pin("1234"),
    lambda p: p.set_pin(None),
    lambda p: p.change_expert("Ada", groups=["Nurses"]),
    lambda p: p.change_code_name("Ada", "Expert A"),
    lambda p: p.move_expert("Cho", 0),
    lambda p: p.record_consent("Ada"),
    lambda p: p.draw_code_names(),
    lambda p: p.withdraw_expert("Cho", answers_stay=True),
    lambda p: p.cancel_withdrawal("Cho"),
    lambda p: p.accept("Dose", "Ada"),
    lambda p: p.reopen("Dose", "Ada"),
    lambda p: p.explain("Dose", "Ada", "Experience"),
    lambda p: p.ask_again("Dose", "Ada"),
    lambda p: p.restore_answer("Dose", "Ada"),
    lambda p: p.change_question("Dose", unit="g"),
    lambda p: p.confirm("Dose", "Ada"),
    lambda p: p.confirm_answers("Dose"),
    lambda p: p.change_question("Dose", wording="How much?"),
    lambda p: p.settle_rewording("Dose", meaning_changed=False),
    lambda p: p.add_image("Dose", el.__path__[0] + "/../docs/" + PICTURE),
    lambda p: p.change_image("Dose", 0, "The window"),
    lambda p: p.remove_image("Dose", 0),
    lambda p: p.set_truths({"Dose": 31.25}),
    lambda p: p.change_scoring(weights="item", cutoff=0),
    lambda p: p.add_check("experts"),
    lambda p: p.remove_check("experts"),
    lambda p: p.add_question("High dose", unit="g", lower=0),
    lambda p: p.move_question("High dose", 0),
    lambda p: p.ask_concordance("Dose", "High dose"),
    lambda p: p.ask_concordance("Dose", "High dose", False),
    lambda p: p.declare_order(["Dose", "High dose"], falls=False),
    lambda p: p.cap_tails(["Dose", "High dose"]),
    lambda p: p.remove_order(["High dose", "Dose"]),
    lambda p: p.add_question("Rain", kind="event"),
    lambda p: p.add_question("Sun", kind="event"),
    lambda p: p.set_truths({"Rain": True}),
    lambda p: p.relate("exclusive", ["Rain", "Sun"]),
    lambda p: p.remove_relation(["Sun", "Rain"]),
    lambda p: p.add_question("Rate", lower=0, upper=1),
    lambda p: p.answer("Rate", "Ada", [0.2, 0.3, 0.4]),
    lambda p: p.set_data("Rate", successes=9, trials=12),
    lambda p: p.change_analysis("Rate", threshold=0.5),
    lambda p: p.choose_compared("Rate", el.comparisons(p, "Rate")[0].outcomes[-1].contender.label),
    lambda p: p.choose_default("Rate", "binomial"),
    lambda p: p.clear_data("Rate"),
    lambda p: p.set_constraints("Rate", start_from="Ada"),
    lambda p: p.choose_maximum_entropy("Rate"),
    lambda p: p.clear_constraints("Rate"),
    lambda p: p.clear_prior("Rate"),
    lambda p: p.choose("expert", "Rate", expert="Ada"),
    lambda p: p.choose("linear", "Rate", conjugate=True, robust=0.2),
    lambda p: p.plan_trial("Dose", scale="difference", sd=40, n=100),
    lambda p: p.remove_planned_trial("Dose"),
    lambda p: p.change_random_effects(groups=[[1, 2], [3, 4]]),
    lambda p: p.reveal_question("Dose"),
    lambda p: p.note_discussion("Dose", "Brief"),
    lambda p: p.lock_round(),
    lambda p: p.remove_question("Rate"),
]
PICTURE = next(
    path.relative_to(docs).as_posix()
    for docs in [files("elicitor_gui").parent / "docs"]
    for path in docs.rglob("*.png")
)


def test_the_other_edits_each_make_one_edit_that_is_read_back(project, tmp_path):
    for at, edit in enumerate(EDITS):
        count = len(project.study.history)
        edit(project)
        assert len(project.study.history) == count + 1, at
    project.save_copy(tmp_path / "copy.elicit")
    project.save_anonymised(tmp_path / "shared.elicit")
    assert el.load(tmp_path / "copy.elicit").sections.keys() >= {("questions", "")}
    assert {one.place: one for one in el.load(tmp_path / "copy.elicit").records()} == {
        one.place: one for one in project.study.records()
    }
    assert "Ada" not in el.load(tmp_path / "shared.elicit").names.values()
    assert el.Project.create(tmp_path / "next.elicit", like=project).study.settings.title == "Dosing"
