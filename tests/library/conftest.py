import pytest

import elicitor_gui as el


@pytest.fixture
def project(tmp_path):
    """Three experts, of whom two have answered one question."""
    project = el.Project.create(tmp_path / "study.elicit")
    project.add_question("Dose", unit="mg", lower=0)
    for name in ("Ada", "Ben", "Cho"):
        project.add_expert(name)
    project.answer_all({"Dose": {"Ada": [20, 30, 50], "Ben": [25, 40, 55]}})
    return project
