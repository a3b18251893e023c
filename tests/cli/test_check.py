import json

from elicitor_gui.cli.main import main
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study import editing, roster
from elicitor_gui.study.checking import findings
from elicitor_gui.study.judging import answering
from elicitor_gui.study.methods.quantiles import Quantiles
from elicitor_gui.study.pooling.choosing import choose
from elicitor_gui.study.records.decision import Recipe
from elicitor_gui.study.records.expert import Expert, Withdrawal
from elicitor_gui.study.records.question import Question
from elicitor_gui.study.records.relation import Relation
from elicitor_gui.study.records.settings import Settings
from elicitor_gui.study.records.training import Practice
from elicitor_gui.study.study import Study
from tests.studies import answer, small_study

DOSE = Question(id="dose", name="Dose", wording="What dose?", lower=0)


def complete():
    people = [
        Expert(id=f"e{at}", position=at, code=f"Expert {tree}", expertise="Oncology", interests="None")
        for at, tree in enumerate(("Yew", "Fig", "Oak"))
    ]
    records = [Settings(purpose="To plan", protocol="SHELF", facilitator="Chair"), DOSE, *people]
    for one in people:
        records.append(answering.accept(answer(DOSE, one.id, (20, 30, 50), rationale="Trials"), DOSE))
        records.append(Practice(expert=one.id, exercise="anchoring", completed="2026-01-01"))
    study = Study.of(records)
    return study.after(choose(study, DOSE, Recipe(source="linear")))


def found(study):
    return {one.code: one.experts for one in findings(study)}


def test_a_complete_study_has_nothing_to_look_at(tmp_path, capsys):
    assert main(["check", str(ProjectFile.create(tmp_path / "study.elicit", complete()).path)]) == 0
    assert capsys.readouterr().out == "Nothing is missing or doubtful.\n"


def test_each_doubt_is_found_with_its_expert():
    study = complete()

    def after(*records, **more):
        return found(study.after(study.edit("", records, **more)))

    assert after(answer(DOSE, "e1", (20_000, 30_000, 50_000), rationale="In µg")) == {
        "not_accepted": ("e1",),
        "out_of_date": (),
        "far_from_panel": ("e1",),
    }
    wide = Quantiles(
        probabilities=(0.25, 0.5, 0.75), values=(20, 30, 50), plausible_upper=55, family="lognormal"
    )
    assert after(answer(DOSE, "e2", wide))["beyond_plausible"] == ("e2",)
    rain, flood = (Question(id=name, name=name, kind="event") for name in ("rain", "flood"))
    tie = Relation(link="exclusive", events=("rain", "flood"))
    assert after(rain, flood, tie, answer(rain, "e0", 0.8), answer(flood, "e0", 0.7))["incoherent"] == ("e0",)
    assert "sign_unsaid" in after(Question(name="Change"))
    assert after(study.roster[0].but(code="Okafor", name_id="n"), names={"n": "Ann Okafor"}) == {
        "code_is_name": ("e0",)
    }
    reworded = found(study.after(editing.change_question(study, DOSE, wording="What total dose?")))
    assert reworded == {"needs_review": ("e1", "e2", "e0"), "no_prior": (), "reworded": ()}


def test_nothing_more_is_wanted_from_someone_who_withdrew():
    study = complete()
    study = study.after(editing.add_question(study, Question(name="Cost")))
    leaving = Withdrawal(date="2026-01-01", reason="Ill", answers_stay=True)
    assert found(study.after(roster.withdraw(study, study.roster[0], leaving)))["no_answer"] == ("e1", "e2")


def test_the_command_says_what_whose_and_where(tmp_path, capsys):
    path = str(ProjectFile.create(tmp_path / "study.elicit", small_study()).path)
    assert main(["check", path]) == 0
    text = capsys.readouterr().out
    assert "Missing: No rationale\n  “Dose”: Expert Alder, Expert Birch and Expert Cedar\n" in text
    assert "Doubtful: Code names follow the order of entry" in text
    assert main(["check", path, "--json", "--names"]) == 0
    first = next(
        one for one in json.loads(capsys.readouterr().out)["findings"] if one["code"] == "no_rationale"
    )
    assert (first["kind"], first["questions"], first["experts"][0]) == ("missing", ["Dose"], "Panellist 1")
