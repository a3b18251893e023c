import pytest

from elicitor_gui.store.project import ProjectFile
from tests.studies import small_study


@pytest.fixture
def project(tmp_path):
    (tmp_path / "work").mkdir()
    return ProjectFile.create(tmp_path / "work" / "study ü #1 100%.elicit", small_study())
