"""Code names, consent, withdrawal, and who is who in another study's file."""

from collections import Counter

import pytest

import elicitor_gui as el
from elicitor_gui.errors import InputError
from elicitor_gui.exchange.formats import render
from elicitor_gui.exchange.reading import read
from elicitor_gui.store.answer_files import write_answer_file
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study import editing, roster
from elicitor_gui.study.listing import Listing
from elicitor_gui.study.merging.merge import merge
from elicitor_gui.study.pooling import consensus
from elicitor_gui.study.pooling.choosing import choose
from elicitor_gui.study.pooling.combining import study_prior
from elicitor_gui.study.privacy.sharing import shared
from elicitor_gui.study.records.decision import Recipe
from elicitor_gui.study.records.expert import GROUP, Withdrawal, code_names
from elicitor_gui.study.study import Study
from elicitor_gui.study.workshop.answer_files import questionnaire
from tests.forms import filled
from tests.planted import erased
from tests.studies import answer, small_study


@pytest.fixture
def project(tmp_path):
    """All three have answered. Two sign the consensus, and Expert Cedar dissents."""
    project = ProjectFile.create(tmp_path / "study.elicit", small_study())
    dose = project.study.questions[0]
    project.apply(project.study.edit("Agree", [answer(dose, GROUP, (20, 30, 45))]))
    project.apply(consensus.sign(project.study, dose, ["e0", "e1"], True))
    project.apply(consensus.sign(project.study, dose, ["e2"], False, "cedar-dissent"))
    return project


def flood(study):
    return study_prior(study, study.questions[1]).prior.mean()


def report_of(study, tmp_path):
    return el.write_report(study, tmp_path / "report.html").read_text(encoding="utf-8")


def test_the_first_code_name_is_any_of_them_alike():
    firsts = Counter(next(code_names(())) for _ in range(3000))
    assert len(firsts) == 60 and max(firsts.values()) < 110


def test_in_a_large_panel_a_numbered_code_name_does_not_mark_a_late_entry():
    codes = code_names((), 100)
    assert any(next(codes).endswith(" 2") for _ in range(50))


def test_a_code_name_is_never_given_again(project):
    project.apply(editing.remove(project.study, project.study.roster[0]))
    project.rewrite(lambda study: erased(study, "e1"))
    project.apply(roster.add_expert(project.study))
    undone = project.study.roster[-1].code
    project.undo()
    fresh = roster.fresh_codes(ProjectFile.open(project.path).study)
    assert not {next(fresh) for _ in range(200)} & {"Expert Alder", "Expert Birch", "Expert Cedar", undone}
    with pytest.raises(InputError, match="once had"):
        roster.change_code(project.study, project.study.roster[0], "Expert Birch")


@pytest.mark.parametrize(
    ("stay", "chance", "told"),
    [(True, 0.65 / 3, "Expert Cedar dissents."), (False, 0.275, "Expert Cedar withdrew.")],
)
def test_a_withdrawal_is_counted_and_obeyed(qapp, project, tmp_path, stay, chance, told):
    project.apply(choose(project.study, project.study.questions[1], Recipe(source="linear")))
    leaving = Withdrawal(date="2026-03-02T12:00", reason="Moved abroad", answers_stay=stay)
    project.apply(roster.withdraw(project.study, project.study.roster[2], leaving))
    study = ProjectFile.open(project.path).study
    assert flood(study) == flood(shared(study)) == pytest.approx(chance)
    assert len(Listing(study)) == len(list(Listing(study))) == 7 + 2 * stay
    report = report_of(study, tmp_path)
    assert f"Signed off by 2 of 3. {told}" in report and "Withdrew on 2026-03-02" in report
    assert "Reasons for withdrawing: “Moved abroad”" in report and report.count("Moved abroad") == 1
    assert ("cedar-dissent" in report) == stay
    project.undo()
    assert (
        flood(project.study) == pytest.approx(0.65 / 3)
        and study_prior(project.study, study.questions[1]).chosen
    )


def test_a_pool_chosen_after_a_withdrawal_stands(project):
    project.apply(roster.record_consent(project.study, project.study.roster[2], False))
    project.apply(choose(project.study, project.study.questions[1], Recipe(source="linear")))
    for study in (project.study, shared(project.study), erased(project.study, "e2")):
        assert study_prior(study, study.questions[1]).chosen


@pytest.mark.parametrize("erase", [False, True])
def test_a_dissenter_who_is_removed_or_erased_stays_in_the_count(qapp, project, tmp_path, erase):
    study = project.study
    study = erased(study, "e2") if erase else study.after(editing.remove(study, study.roster[2]))
    report = report_of(study, tmp_path)
    assert "Signed off by 2 of 3. 1 expert answered and was later removed." in report
    assert "Of 3 experts, 1 answered and had" in report and "cedar-dissent" not in report


def with_form(study, consent):
    asked = study.after(study.edit("", [study.settings.but(consent="May we publish?")]))
    return read([filled(asked, consent, None, None, 8, 7, 9, "form-reasons")], into=study).studies


def test_a_form_that_refuses_consent_counts_nowhere(qapp, tmp_path):
    study = small_study(answered=False)
    study = study.after(study.edit("", [answer(study.questions[0], "e1", (20, 30, 50))]))
    merged = merge(study, with_form(study, "No"))
    after = merged.result
    assert "No answer will be used from Expert Alder" in merged.outcome
    assert after.answer("dose", "e0", 1).rationale == "form-reasons"
    assert study_prior(after, after.questions[0]).source == "Expert Birch"
    outputs = [render(after, format, names=True, history=True).data.decode() for format in ("json", "csv")]
    assert not any("form-reasons" in text for text in (*outputs, report_of(after, tmp_path)))
    assert not merge(after, with_form(study, "No")).edit.changes

    (conflict,) = merge(after, with_form(study, "Yes")).unsettled
    assert "has refused consent" in conflict.title
    assert len(merge(after, with_form(study, "Yes"), prefer="theirs").result.experts) == 3
    agreed = merge(study, with_form(study, "Yes")).result
    assert len(agreed.experts) == 3 and len(merge(agreed, with_form(study, "No")).result.experts) == 2


@pytest.fixture
def returned(project, tmp_path):
    write_answer_file(tmp_path / "b.elicit", questionnaire(project.study, project.study.roster[1], 1))
    file = ProjectFile.open(tmp_path / "b.elicit")
    file.apply(
        file.study.edit("Answer", [answer(file.study.questions[0], "e1", (1, 2, 3), time="2026-01-01")])
    )
    return {"b.elicit": file.study}


def test_an_erased_experts_file_brings_nothing_back(project, returned):
    older = project.study
    project.rewrite(lambda study: erased(study, "e1"))
    for files in (
        returned,
        {"copy": older},
        with_form(
            Study.of([*(one for one in older.records() if one.key != "e0" and "e0" not in one.owners)]), "Yes"
        ),
    ):
        merged = merge(ProjectFile.open(project.path).study, files, prefer="theirs")
        assert not merged.edit.changes and "Left out: the answers of 1 erased expert." in merged.outcome


def test_a_removed_expert_comes_back_only_if_wanted(project, returned):
    project.apply(editing.remove(project.study, project.study.roster[1]))
    assert [one.title for one in merge(project.study, returned).unsettled] == [
        "Expert Birch has been removed from the project"
    ]
    assert not merge(project.study, returned, prefer="ours").edit.changes
    project.apply(merge(project.study, returned, prefer="theirs").edit)
    assert project.study.label("e1") == "Expert Birch" and not roster.departed(project.study)
