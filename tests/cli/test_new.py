import pytest

import elicitor_gui as el
from elicitor_gui.cli.main import main
from elicitor_gui.store.project import ProjectFile
from elicitor_gui.study.workshop.agenda import agenda
from tests.joint_studies import joint_study
from tests.planted_at_random import TAKEN_BACK, UNUSABLE, Planted, leaked


@pytest.mark.parametrize("seed", range(3))
def test_a_study_like_another_has_its_questions_and_nothing_of_its_people(qapp, tmp_path, seed):
    planted, path = Planted(tmp_path / "old.elicit", seed), tmp_path / "new.elicit"
    assert main(["new", str(path), "--like", str(planted.project.path)]) == 0
    study, codes = el.load(path), [one.code for one in planted.study.roster]
    assert (
        leaked([*planted.names, *TAKEN_BACK, *UNUSABLE, *codes, "20.7301", "in-Leeds"], path.read_bytes())
        == []
    )
    assert [(one.wording, one.truth, len(one.images)) for one in study.questions] == [
        ("What is the Depth?", planted.truth, 1),
        ("What is the Flow?", planted.truth, 0),
    ]
    assert (study.settings.consent, len(study.history)) == ("Agreed?", 1)
    assert study.settings.id != planted.study.settings.id


def test_it_asks_the_same_pairs_and_derived_results(tmp_path):
    old = ProjectFile.create(tmp_path / "old.elicit", joint_study())
    assert main(["new", str(tmp_path / "new.elicit"), "--like", str(old.path)]) == 0
    assert [one.name for one in agenda(el.load(tmp_path / "new.elicit"))] == [
        one.name for one in agenda(old.study)
    ]


def test_no_file_is_replaced(tmp_path, capsys):
    assert [main(["new", str(tmp_path / "a.elicit")]) for _ in range(2)] == [0, 2]
    assert "already exists" in capsys.readouterr().err
