import pytest

from elicitor_gui.errors import InputError
from elicitor_gui.stats.spec import Spec
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study import roster
from elicitor_gui.study.privacy.erasure import Erasure
from elicitor_gui.study.privacy.sharing import shared
from elicitor_gui.study.records.decision import Decision, Recipe
from elicitor_gui.study.records.judgement import Accepted
from elicitor_gui.study.records.round import Discussion
from elicitor_gui.study.roster import removed_experts
from tests.planted import NAMES, OLD_IMAGE, REMOVED, TRUTH, VALUES, WORDS, erased, found, planted_project


@pytest.fixture
def project(tmp_path):
    return planted_project(tmp_path / "study.elicit")


def everything(*folders):
    return [path.read_bytes() for folder in folders for path in folder.rglob("*") if path.is_file()]


def assert_history_works(path):
    project = ProjectFile.open(path)
    final = set(map(repr, project.study.records()))
    steps = len(project.done)
    while project.done:
        project.undo()
    assert set(map(repr, project.study.records())) == {
        repr(one.after) for one in project.study.history[0].changes
    }
    for _ in range(steps):
        project.redo()
    assert steps > 3 and set(map(repr, ProjectFile.open(path).study.records())) == final


def choose(project, question, source, mean):
    accepted = Accepted(spec=Spec(family="normal", parameters={"mean": mean, "sd": 1}))
    decision = Decision(
        question=question.id,
        source=source,
        basis=question.basis,
        accepted=accepted,
        recipe=Recipe(source=source),
    )
    project.apply(project.study.edit("Choose", [decision]))


def test_erasing_leaves_no_trace_in_the_file_or_any_backup(project, tmp_path, home):
    dose = project.study.questions[0]
    choose(project, dose, "linear", 44.7213)
    assert Erasure(project.study, "e1").priors_withdrawn == [dose]
    choose(project, dose, "consensus", 35)
    assert Erasure(project.study, "e1").priors_withdrawn == []
    project.apply(project.study.edit("Reword", [dose.but(wording="What dose would Zorblat Quenthick give?")]))
    project.move_to(tmp_path / "moved.elicit")
    (tmp_path / "study.elicit").unlink()
    secrets = [*NAMES, *WORDS, *VALUES, "44.7213", "Expert Birch"]
    assert found(secrets, *everything(tmp_path)) == found(secrets, *everything(home)) == secrets

    project.rewrite(lambda study: erased(study, "e1"))

    assert found(secrets, *everything(tmp_path, home)) == []
    study = ProjectFile.open(project.path).study
    assert [study.real_name(expert) for expert in study.experts] == ["Panellist 1", "Panellist 3"]
    assert study.answer("dose", "e0", 1).rationale == "Lower than Dr [erased] thinks"
    assert study.get(Decision, "dose").source == "consensus"
    assert "[erased], as [erased], disagreed with Ombrix" in study.get(Discussion, "dose/1").notes
    assert project.backups.listed()
    assert_history_works(project.path)


def test_an_expert_who_was_only_removed_can_still_be_erased(project, tmp_path, home):
    (removed,) = removed_experts(project.study)
    project.rewrite(lambda study: erased(study, removed.id))
    assert found(REMOVED, *everything(tmp_path, home)) == []
    assert len(project.study.experts) == 3
    with pytest.raises(InputError, match="already been erased"):
        erased(project.study, removed.id)


def test_someone_removed_and_added_again_is_erased_both_times(project, tmp_path):
    project.apply(roster.add_expert(project.study, "Ombrix Tallowend"))
    project.rewrite(lambda study: erased(study, study.experts[-1].id))
    assert found(REMOVED, *everything(tmp_path)) == []


def test_a_name_first_typed_in_the_wrong_row_goes_with_its_owner(project, tmp_path):
    for index, name in ((2, "Wrenna Skovald"), (2, "Panellist 3"), (0, "Wrenna Skovald")):
        project.apply(roster.rename_expert(project.study, project.study.experts[index], name))
    without_cedar = erased(project.study, "e2")
    assert without_cedar.label("e0", real=True) == "Wrenna Skovald"
    project.rewrite(lambda study: erased(study, "e0"))
    assert found(["Wrenna"], *everything(tmp_path)) == []
    assert_history_works(project.path)


def test_the_anonymised_copy_names_nobody_and_keeps_the_answers(project, tmp_path):
    copy = tmp_path / "copy.elicit"
    choose(project, project.study.questions[0], "linear", 40)
    project.save_copy(copy, shared(project.study))

    pin = project.study.settings.pin
    secrets = [*NAMES, *REMOVED, "Panellist", "birch-expertise", pin, OLD_IMAGE.decode()]
    assert found(secrets, project.path.read_bytes()) == secrets
    assert found(secrets, copy.read_bytes()) == []
    study = ProjectFile.open(copy).study
    assert [one.response for one in study.answers] == [one.response for one in project.study.answers]
    assert study.all(Decision) == project.study.all(Decision)
    assert study.questions[0].truth == float(TRUTH)
    assert "[name], as Expert Birch, disagreed with [name]" in study.get(Discussion, "dose/1").notes
    assert_history_works(copy)
